% BASALT_SOLVE  Solves A * X = B for a square A, on all cores and GPUs.
%   X = basalt_solve(A, B) solves by LU.
%   X = basalt_solve(A, B, 'posdef') solves by Cholesky, from the upper triangle of A.
%
%   A and B are full, single or double, real or complex. X is single if either is.
%   It is an error if A is singular, or is not positive definite as claimed.
%
%   See also basalt_inv, basalt_lu, mldivide.
