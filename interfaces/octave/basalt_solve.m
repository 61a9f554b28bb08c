% BASALT_SOLVE  Solves A * X = B for a square A, on all cores and GPUs.
%   X = basalt_solve(A, B) solves by LU.
%   X = basalt_solve(A, B, 'posdef') solves by Cholesky, from the upper triangle of A.
%   X = basalt_solve(..., 'mixed') factors in single precision, and refines X to double.
%   [X, rcond] = basalt_solve(...) also estimates 1 / cond(A, 1).
%
%   A and B are full, single or double, real or complex. X is single if either is.
%   It is an error if A is singular, or is not positive definite as claimed.
%   Unless rcond is asked for, a warning says when A is singular to working precision.
%
%   See also basalt_inv, basalt_lu, mldivide.
