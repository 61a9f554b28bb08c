% BASALT_MTIMES  Matrix product, on all cores and GPUs.
%   C = basalt_mtimes(A, B) gives A * B for full matrices, which need not fit any GPU.
%
%   It is an error if C holds NaN or Inf.
%
%   See also mtimes.
