// Kernels that take each entry of a band on its own.

#define BAND(a) VIEW(Scalar, a), const long rows, const long cols, const long least, const long most
#define FOR_EACH_ENTRY(i, j)                                                  \
  for (long i = get_global_id(0), j = get_global_id(1); i < rows && j < cols; \
       j += get_global_size(1))                                               \
    if (i - j >= least && i - j <= most)

KERNEL fill(BAND(a), const long value) { FOR_EACH_ENTRY(i, j) AT(a, i, j) = from_real(value); }

KERNEL scale_entries(BAND(a), VIEW(Scalar, factor)) {
  FOR_EACH_ENTRY(i, j) AT(a, i, j) = times(AT(factor, 0, 0), AT(a, i, j));
}

// The band's shape is that of the result's mixed rows. Its first entries are their pairs of
// factors.
KERNEL mix_rows(BAND(factors), VIEW(Scalar, from), const long from_least, const long from_most,
                VIEW(Scalar, to), const long to_least, const long to_most, ARRAY(int, lines)) {
  FOR_EACH_ENTRY(i, j) {
    const long target = ITEM(lines, 3 * i);
    const long source = ITEM(lines, 3 * i + 1);
    const long other = ITEM(lines, 3 * i + 2);
    if (source - j >= from_least && source - j <= from_most && target - j >= to_least &&
        target - j <= to_most) {
      Scalar sum = times(AT(factors, 2 * i, 0), GET(from, source, j));
      if (other >= 0) sum += times(AT(factors, 2 * i + 1, 0), GET(from, other, j));
      SET(to, target, j, sum);
    }
  }
}

KERNEL copy_entries(BAND(to), VIEW(Scalar, from), const long has_real_diagonal) {
  FOR_EACH_ENTRY(i, j) {
    const Scalar entry = GET(from, i, j);
    if (has_real_diagonal && i == j) {
      AT(to, i, j) = from_real(real_part(entry));
    } else {
      SET(to, i, j, entry);
    }
  }
}

KERNEL check_finite(BAND(a), ARRAY(long, findings)) {
  FOR_EACH_ENTRY(i, j) {
    if (!is_finite(AT(a, i, j))) NOT_FINITE(findings) = 1;
  }
}
