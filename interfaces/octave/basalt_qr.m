% BASALT_QR  QR factorization, on all cores and GPUs.
%   [Q, R] = basalt_qr(A) gives A = Q * R for a full m x n matrix, with a square Q.
%   [Q, R] = basalt_qr(A, 'econ') gives only the first min(m, n) columns of Q and rows of R.
%   R = basalt_qr(...) does not form Q.
%
%   A is single or double, real or complex.
%
%   See also basalt_solve, qr.
