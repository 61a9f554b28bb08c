% BASALT_INV  Inverts a matrix on all cores and GPUs.
%   X = basalt_inv(A) inverts by LU.
%   X = basalt_inv(A, 'posdef') inverts by Cholesky, from the upper triangle of A.
%
%   A is full, single or double, real or complex.
%   It is an error if A is singular, or is not positive definite as claimed.
%
%   See also basalt_solve, basalt_lu, inv.
