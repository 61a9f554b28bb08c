% BASALT_SOLVE  Solves A * X = B, on all cores and GPUs.
%   X = basalt_solve(A, B) solves by LU or, if A is not square, in the least-squares sense by QR.
%   X = basalt_solve(A, B, 'posdef') solves by Cholesky, from the upper triangle of A.
%   X = basalt_solve(A, B, 'symmetric') and 'hermitian' solve by LDL, from the same triangle.
%   X = basalt_solve(A, B, 'lower') and 'upper' solve with that triangle of A alone.
%   X = basalt_solve(..., 'mixed') factors in single precision, and refines X to double.
%   [X, rcond] = basalt_solve(...) also estimates 1 / cond(A, 1).
%
%   A and B are full, single or double, real or complex. X is single if either is.
%   It is an error if A is singular or rank deficient, or is not positive definite as claimed.
%   Unless rcond is asked for, a warning says when A is singular to working precision.
%
%   See also basalt_inv, basalt_lu, mldivide.
