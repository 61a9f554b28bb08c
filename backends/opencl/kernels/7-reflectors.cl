// The leaves of QR's panel, each by one group.

// Gives every work item the sum, or else the largest, of their values.
Scalar fold_in_group(Scalar value, bool takes_largest, __local Scalar* values) {
  values[LANE] = value;
  WAIT_FOR_GROUP;
  Scalar total = from_real(0);
  for (int i = 0; i < LANES; ++i)
    total =
        takes_largest ? from_real(fmax(real_part(total), real_part(values[i]))) : total + values[i];
  WAIT_FOR_GROUP;
  return total;
}

Real squared(Scalar x) { return real_part(times(conjugate(x), x)); }

// Makes column j's reflector, as codelets/kernels/householder.hpp describes it. The device may lack
// doubles, so each column is scaled anew.
KERNEL make_reflector(VIEW(Scalar, a), const long rows, const long j, VIEW(Scalar, tau)) {
  __local Scalar values[LANES];
  const Scalar given = AT(a, j, j);
  Real most = 0;
  for (long i = j + 1 + LANE; i < rows; i += LANES) most = fmax(most, magnitude(AT(a, i, j)));
  most = real_part(fold_in_group(from_real(most), true, values));
  const Real size = fmax(most, magnitude(given));
  const Real scale =
      size > 0 && isfinite(size) ? ldexp((Real)1, -max(ilogb(size), ilogb(TINY))) : 1;
  Real squares = 0;
  for (long i = j + 1 + LANE; i < rows; i += LANES) squares += squared(AT(a, i, j) * scale);
  squares = real_part(fold_in_group(from_real(squares), false, values));

  const Scalar alpha = given * scale;
  const bool is_needless = most == 0 && squares == 0 && magnitude(given) == fabs(real_part(given));
  const Real beta = -copysign(sqrt(squared(alpha) + squares), real_part(alpha));
  const Scalar multiplier = is_needless ? from_real(0) : reciprocal(alpha - from_real(beta));
  for (long i = j + 1 + LANE; i < rows; i += LANES)
    AT(a, i, j) = times(AT(a, i, j) * scale, multiplier);
  if (LANE == 0) {
    AT(tau, 0, j) = is_needless ? from_real(0) : (from_real(beta) - alpha) / beta;
    AT(a, j, j) = is_needless ? given : from_real(beta / scale);
  }
}

// Applies it to the later columns, one for each group.
KERNEL apply_reflector(VIEW(Scalar, a), const long rows, const long j, VIEW(Scalar, tau)) {
  __local Scalar values[LANES];
  const long c = j + 1 + get_group_id(0);
  Scalar product = LANE == 0 ? AT(a, j, c) : from_real(0);
  for (long i = j + 1 + LANE; i < rows; i += LANES)
    product += times(conjugate(AT(a, i, j)), AT(a, i, c));
  const Scalar weight = times(conjugate(AT(tau, 0, j)), fold_in_group(product, false, values));
  for (long i = j + 1 + LANE; i < rows; i += LANES)
    AT(a, i, c) = minus_product(AT(a, i, c), AT(a, i, j), weight);
  if (LANE == 0) AT(a, j, c) -= weight;
}

// Each work item has the rows whose number is its own, modulo LANES.
KERNEL factor_with_signs(VIEW(Scalar, a), const long order) {
  for (int k = 0; k < order; ++k) {
    if (k % LANES == LANE) AT(a, k, k) += from_real(real_part(AT(a, k, k)) < 0 ? -1 : 1);
    WAIT_FOR_GROUP;
    for (int i = LANE; i < order; i += LANES) {
      if (i > k) {
        const Scalar factor = AT(a, i, k) = times(AT(a, i, k), reciprocal(AT(a, k, k)));
        for (int j = k + 1; j < order; ++j)
          AT(a, i, j) = minus_product(AT(a, i, j), factor, AT(a, k, j));
      }
    }
    WAIT_FOR_GROUP;
  }
}
