## Tests of the MEX functions, for Octave's test().

%!function A = random_matrix (m, n, type, is_complex)
%!  A = randn (m, n, type);
%!  if (is_complex)
%!    A = complex (A, randn (m, n, type));
%!  endif
%!endfunction

%!function assert_small (difference, varargin)
%!  scale = max (rows (difference), 1) * eps (class (difference));
%!  scale *= prod (cellfun (@(M) double (norm (M, 1)), varargin));
%!  assert (norm (difference, 1) <= 30 * scale);
%!endfunction

%!function count = thread_count ()
%!  count = numel (glob ("/proc/self/task/*"));
%!endfunction

%!test
%! randn ("state", 7);
%! for type = {"single", "double"}
%!   for is_complex = [false, true]
%!     close = @(X, Y) assert (X, Y, 1e4 * eps (type{1}) * norm (Y, 1));
%!     for shape = [50, 23; 23, 50]
%!       A = random_matrix (shape(1), shape(2), type{1}, is_complex);
%!       B = random_matrix (shape(1), 2, type{1}, is_complex);
%!       close (basalt_solve (A, B), A \ B);
%!       close (basalt_mtimes (A', B), A' * B);
%!       [Q, R] = basalt_qr (A);
%!       [Q0, R0] = qr (A);
%!       close (Q, Q0);
%!       close (R, R0);
%!       [Q, R] = basalt_qr (A, "econ");
%!       assert (size (Q), [shape(1), 23]);
%!       close (Q * basalt_qr (A, "econ"), A);
%!     endfor
%!     H = random_matrix (23, 23, type{1}, is_complex);
%!     close ((H + H.') * basalt_solve (triu (H + H.'), B, "symmetric"), B);
%!     close ((H + H') * basalt_solve (triu (H + H'), B, "hermitian"), B);
%!     close (basalt_solve (H + 9 * eye (23), B, "lower"), tril (H + 9 * eye (23)) \ B);
%!     positive = sum (eig (H + H') > 0);
%!     assert (basalt_inertia (H + H'), [positive, 23 - positive, 0]);
%!   endfor
%! endfor

%!assert (basalt_inertia ([0, 1, 0; 1, 0, 0; 0, 0, 0]), [1, 1, 1])
%!error id=basalt:rankDeficient basalt_solve ([1, 2; 2, 4; 3, 6], [1; 0; 1])
%!error id=basalt:singular basalt_solve ([1, 0; 0, 0], [1; 1], "symmetric")
%!error <must be square> [X, rcond] = basalt_solve (ones (3, 2), ones (3, 1))
%!error <a row for each column> basalt_mtimes (ones (3, 2), ones (3, 1))

%!test
%! randn ("state", 1);
%! for type = {"single", "double"}
%!   for is_complex = [false, true]
%!     for shape = [1, 50, 50, 23; 1, 50, 23, 50]
%!       A = random_matrix (shape(1), shape(2), type{1}, is_complex);
%!       before = A + 0;
%!       [L, U, P] = basalt_lu (A);
%!       [L0, U0, P0] = lu (A);
%!       assert (P, full (double (P0)));
%!       assert (L, L0, 1e4 * eps (type{1}));
%!       assert (U, U0, 1e4 * eps (type{1}));
%!       assert_small (P * A - L * U, A);
%!       [L1, U1, p] = basalt_lu (A, "vector");
%!       assert (p, (P * (1:rows (A))')');
%!       assert_small (A(p, :) - L1 * U1, A);
%!       [L2, U2] = basalt_lu (A);
%!       assert_small (A - L2 * U2, A);
%!       assert (basalt_lu (A), lu (A), 1e4 * eps (type{1}));
%!       assert ({class(L), class(U), iscomplex(U)}, {type{1}, type{1}, is_complex});
%!       assert (A, before);
%!     endfor
%!   endfor
%! endfor

%!test
%! randn ("state", 2);
%! for type = {"single", "double"}
%!   for is_complex = [false, true]
%!     A = random_matrix (50, 50, type{1}, is_complex);
%!     B = random_matrix (50, 3, type{1}, is_complex);
%!     S = A' * A + eye (50);
%!     upper_only = triu (S) + tril (NaN (50), -1);
%!     before = {A + 0, B + 0, upper_only + 0};
%!     X = basalt_solve (A, B);
%!     assert_small (B - A * X, A, X);
%!     Y = basalt_solve (upper_only, B, "posdef");
%!     assert_small (B - S * Y, S, Y);
%!     V = basalt_inv (A);
%!     assert_small (eye (50) - V * A, A, V);
%!     W = basalt_inv (upper_only, "posdef");
%!     assert_small (eye (50) - W * S, S, W);
%!     assert (cellfun (@class, {X, Y, V, W}, "UniformOutput", false), repmat (type, 1, 4));
%!     assert ({A, B, upper_only}, before);
%!   endfor
%! endfor

%!test
%! randn ("state", 3);
%! A = random_matrix (50, 50, "double", true);
%! B = random_matrix (50, 3, "double", false);
%! [X, estimate] = basalt_solve (A, B, "mixed");
%! assert_small (B - A * X, A, X);
%! [~, exact] = basalt_inv (A);
%! assert (exact, 1 / cond (A, 1), -1e-9);
%! assert (abs (log (estimate / exact)) < 1);
%! S = A' * A;
%! X = basalt_solve (triu (S), B, "posdef", "mixed");
%! assert_small (B - S * X, S, X);
%!assert (basalt_solve (single (2), 4, "mixed"), single (2))

%!warning id=basalt:nearlySingular basalt_solve (hilb (12), ones (12, 1));
%!warning id=basalt:nearlySingular basalt_solve (hilb (12), ones (12, 1), "mixed");
%!warning <rcond = .*e-17> basalt_inv ([1 1; 1 1 + eps], "posdef");
%!test
%! lastwarn ("");
%! [~, reciprocal] = basalt_inv (hilb (12));
%! basalt_inv (hilb (8));
%! assert (reciprocal < eps && isempty (lastwarn ()));

## Growth and overflow are repaired, since A is kept. Bad scaling alone gets no warning.
%!shared W, b
%! W = [eye(100, 99) - tril(ones (100, 99), -1), ones(100, 1)];
%! b = 1 ./ (1:100)';
%!test
%! lastwarn ("");
%! x = basalt_solve (W, b);
%! assert_small (b - W * x, W, x);
%! V = basalt_inv (W);
%! assert_small (eye (100) - V * W, W, V);
%! assert (basalt_solve (1e308 * [1 1; -1 1], [1e308; 0]), [0.5; 0.5]);
%! assert (basalt_solve ([1 0; 0 1e-20], [1; 1e-20]), [1; 1]);
%! assert (isempty (lastwarn ()));
%!warning id=basalt:unstable basalt_lu (W);
%!warning id=basalt:nearlySingular basalt_solve ([3 2 1; 2 2 0; 1 0 1], [1; 1; 1]);
%!error id=basalt:notFinite basalt_inv ([1 0; 0 1e-310])

## Mixed types follow the rules of A \ B.
%!assert (basalt_solve (single ([2 0; 0 4]), [2; 4]), single ([1; 1]))
%!assert (basalt_solve ([2 0; 0 4], single ([2; 4])), single ([1; 1]))
%!assert (basalt_solve ([2 0; 0 4], [2i; 4]), [1i; 1])
%!assert (basalt_solve ([2i 0; 0 4], single ([2; 4])), single ([-1i; 1]))

## Octave stores scalars, ranges, diagonal and permutation matrices in forms of their own.
%!assert (basalt_solve (2, 2:2:6), 1:3)
%!assert (basalt_inv (2i), -0.5i)
%!assert (basalt_inv (2 * eye (3)), full (eye (3) / 2))
%!assert (basalt_inv (2i * eye (3, "single")), full (-0.5i * eye (3, "single")))
%!assert (basalt_solve (eye (3)(:, [2 3 1]), [1; 2; 3]), [2; 3; 1])

%!assert (basalt_inv ([]), [])
%!assert (basalt_solve ([], zeros (0, 3)), zeros (0, 3))
%!assert (basalt_solve (eye (2), zeros (2, 0)), zeros (2, 0))
%!test
%! [L, U, p] = basalt_lu (zeros (3, 0), "vector");
%! assert ({size(L), size(U), p}, {[3 0], [0 0], 1:3});

%!test
%! [L, U, P] = basalt_lu ([1 2; 2 4]);
%! assert ({L, U, P}, {[1 0; 0.5 1], [2 4; 0 0], [0 1; 1 0]});

%!error id=basalt:singular basalt_solve ([1 2; 2 4], [1; 1])
%!error <^basalt_inv: the matrix is singular: pivot 2 is exactly zero> basalt_inv ([1 2; 2 4])
%!error id=basalt:notPositiveDefinite basalt_solve ([1 2; 2 1], [1; 1], "posdef")
%!error id=basalt:notPositiveDefinite basalt_inv ([1 2; 2 1], "posdef")
%!error id=basalt:notFinite basalt_lu ([1 NaN; 2 1])
%!error id=basalt:notFinite basalt_inv ([1 Inf; 2 1])
%!error id=basalt:notFinite basalt_solve (eye (2), [1; NaN])
%!error <usage: .* = basalt_solve> basalt_solve (1)
%!error <usage: .* = basalt_inv> [X, Y, Z] = basalt_inv (1)
%!error id=basalt:badArgument basalt_lu ()
%!error <A is 2 x 3; it must be square> basalt_inv (ones (2, 3))
%!error <A is 2 x 2 and B is 1 x 2> basalt_solve (eye (2), [1 2])
%!error <A is sparse> basalt_lu (speye (2))
%!error <B is of class int32> basalt_solve (1, int32 (1))
%!error <A is of class cell> basalt_inv ({1})
%!error <A is of class logical> basalt_inv (true)
%!error <more than two dimensions> basalt_lu (ones (2, 2, 2))
%!error <'matrix' or 'vector'> basalt_lu (1, "vectors")
%!error <'general' or 'posdef'> basalt_inv (1, 1)

## Unloading a function stops the workers, and the next call reads the settings again.
%!test
%! A = eye (600) + 1;
%! expected = eye (600) - 1 / 601;
%! tile = getenv ("BASALT_TILE");
%! unwind_protect
%!   basalt_inv (1);
%!   clear basalt_inv
%!   setenv ("BASALT_TILE", "100%s");
%!   fail ("basalt_inv (A)", "BASALT_TILE.*100%s");
%!   assert (nthargout (2, @lasterr), "basalt:badSetting");
%!   clear basalt_inv
%!   setenv ("BASALT_TILE", "100");
%!   assert (basalt_inv (A), expected, 1e-12);
%!   with_workers = thread_count ();
%!   clear basalt_inv
%!   assert (thread_count () < with_workers);
%!   assert (basalt_inv (A), expected, 1e-12);
%! unwind_protect_cleanup
%!   setenv ("BASALT_TILE", tile);
%!   clear basalt_inv
%! end_unwind_protect
