% BASALT_INERTIA  Counts the eigenvalues of a Hermitian matrix by sign, on all cores and GPUs.
%   counts = basalt_inertia(A) gives [positive, negative, zero], from the upper triangle of A.
%
%   Eigenvalues count as zero only if A is singular to working precision.
%
%   See also basalt_solve, eig.
