% BASALT_INV  Inverts a matrix on all cores and GPUs.
%   X = basalt_inv(A) inverts by LU.
%   X = basalt_inv(A, 'posdef') inverts by Cholesky, from the upper triangle of A.
%   [X, rcond] = basalt_inv(...) also gives 1 / (norm(A, 1) * norm(X, 1)).
%
%   A is full, single or double, real or complex.
%   It is an error if A is singular, or is not positive definite as claimed.
%   Unless rcond is asked for, a warning says when A is singular to working precision.
%
%   See also basalt_solve, basalt_lu, inv.
