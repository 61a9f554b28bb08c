% Factors a single-precision matrix, unloads every MEX function, and does it again.
% Order 131 is factored on the calling thread, and order 1031 by the workers, which stop in between.
%
% Usage: octave-cli --path PREFIX/lib/basalt/octave factor_and_clear.m

for n = [131 1031]
  A = rand(n, 'single');
  for pass = 1:2
    [L, U, p] = basalt_lu(A, 'vector');
    residual = norm(A(p, :) - L * U, 1) / (n * norm(A, 1) * eps('single'));
    fprintf('order %d, pass %d: |P A - L U| / (n |A| eps) = %.3g\n', n, pass, residual);
    assert(residual < 30, 'the factors are wrong');

    clear mex
    clear basalt_lu   % In Octave, "clear mex" only clears a variable of that name.
  end
end
