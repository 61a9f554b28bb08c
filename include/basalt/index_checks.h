/* Part of basalt.h. C compilers only warn when an int* is passed for an int64_t*, and the call then
 * overruns the array. These macros make that an error. Write (basalt_dgetrf)(...) to bypass them.
 */
#ifndef BASALT_INDEX_CHECKS_H
#define BASALT_INDEX_CHECKS_H

/* NOLINTBEGIN(readability-identifier-naming): each macro bears its function's name. */
#define BASALT_IS_NARROW(p)                                                                  \
  (__extension__ _Generic((p), int* : 1, const int* : 1, unsigned* : 1, const unsigned* : 1, \
                          default : 0))
#define BASALT_REQUIRE_WIDE(p) \
  (void)sizeof(struct { int ipiv_and_info_must_point_to_int64_t : 1 - 2 * BASALT_IS_NARROW(p); })

#define BASALT_FOURTH(a1, a2, a3, a4, ...) a4
#define BASALT_FIFTH(a1, a2, a3, a4, a5, ...) a5
#define BASALT_SIXTH(a1, a2, a3, a4, a5, a6, ...) a6
#define BASALT_TENTH(a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, ...) a10

#define BASALT_CHECK_FOURTH(f, ...) \
  (BASALT_REQUIRE_WIDE(BASALT_FOURTH(__VA_ARGS__, 0)), f(__VA_ARGS__))
#define BASALT_CHECK_FIFTH(f, ...) \
  (BASALT_REQUIRE_WIDE(BASALT_FIFTH(__VA_ARGS__, 0)), f(__VA_ARGS__))
#define BASALT_CHECK_SIXTH(f, ...) \
  (BASALT_REQUIRE_WIDE(BASALT_SIXTH(__VA_ARGS__, 0)), f(__VA_ARGS__))
#define BASALT_CHECK_TENTH(f, ...) \
  (BASALT_REQUIRE_WIDE(BASALT_TENTH(__VA_ARGS__, 0)), f(__VA_ARGS__))
#define BASALT_CHECK_MIXED(f, ...) \
  (BASALT_REQUIRE_WIDE(BASALT_TENTH(__VA_ARGS__, 0)), BASALT_CHECK_FIFTH(f, __VA_ARGS__))
#define BASALT_CHECK_BATCH(f, ...) \
  (BASALT_REQUIRE_WIDE(BASALT_TENTH(__VA_ARGS__, 0)), BASALT_CHECK_SIXTH(f, __VA_ARGS__))

#define basalt_sgetrf(...) BASALT_CHECK_FIFTH(basalt_sgetrf, __VA_ARGS__)
#define basalt_dgetrf(...) BASALT_CHECK_FIFTH(basalt_dgetrf, __VA_ARGS__)
#define basalt_cgetrf(...) BASALT_CHECK_FIFTH(basalt_cgetrf, __VA_ARGS__)
#define basalt_zgetrf(...) BASALT_CHECK_FIFTH(basalt_zgetrf, __VA_ARGS__)
#define basalt_sgetrf_ex(...) BASALT_CHECK_FIFTH(basalt_sgetrf_ex, __VA_ARGS__)
#define basalt_dgetrf_ex(...) BASALT_CHECK_FIFTH(basalt_dgetrf_ex, __VA_ARGS__)
#define basalt_cgetrf_ex(...) BASALT_CHECK_FIFTH(basalt_cgetrf_ex, __VA_ARGS__)
#define basalt_zgetrf_ex(...) BASALT_CHECK_FIFTH(basalt_zgetrf_ex, __VA_ARGS__)
#define basalt_sgetrs(...) BASALT_CHECK_SIXTH(basalt_sgetrs, __VA_ARGS__)
#define basalt_dgetrs(...) BASALT_CHECK_SIXTH(basalt_dgetrs, __VA_ARGS__)
#define basalt_cgetrs(...) BASALT_CHECK_SIXTH(basalt_cgetrs, __VA_ARGS__)
#define basalt_zgetrs(...) BASALT_CHECK_SIXTH(basalt_zgetrs, __VA_ARGS__)
#define basalt_sgetrs_ex(...) BASALT_CHECK_SIXTH(basalt_sgetrs_ex, __VA_ARGS__)
#define basalt_dgetrs_ex(...) BASALT_CHECK_SIXTH(basalt_dgetrs_ex, __VA_ARGS__)
#define basalt_cgetrs_ex(...) BASALT_CHECK_SIXTH(basalt_cgetrs_ex, __VA_ARGS__)
#define basalt_zgetrs_ex(...) BASALT_CHECK_SIXTH(basalt_zgetrs_ex, __VA_ARGS__)
#define basalt_sgesv(...) BASALT_CHECK_FIFTH(basalt_sgesv, __VA_ARGS__)
#define basalt_dgesv(...) BASALT_CHECK_FIFTH(basalt_dgesv, __VA_ARGS__)
#define basalt_cgesv(...) BASALT_CHECK_FIFTH(basalt_cgesv, __VA_ARGS__)
#define basalt_zgesv(...) BASALT_CHECK_FIFTH(basalt_zgesv, __VA_ARGS__)
#define basalt_sgesv_ex(...) BASALT_CHECK_FIFTH(basalt_sgesv_ex, __VA_ARGS__)
#define basalt_dgesv_ex(...) BASALT_CHECK_FIFTH(basalt_dgesv_ex, __VA_ARGS__)
#define basalt_cgesv_ex(...) BASALT_CHECK_FIFTH(basalt_cgesv_ex, __VA_ARGS__)
#define basalt_zgesv_ex(...) BASALT_CHECK_FIFTH(basalt_zgesv_ex, __VA_ARGS__)
#define basalt_sgetri(...) BASALT_CHECK_FOURTH(basalt_sgetri, __VA_ARGS__)
#define basalt_dgetri(...) BASALT_CHECK_FOURTH(basalt_dgetri, __VA_ARGS__)
#define basalt_cgetri(...) BASALT_CHECK_FOURTH(basalt_cgetri, __VA_ARGS__)
#define basalt_zgetri(...) BASALT_CHECK_FOURTH(basalt_zgetri, __VA_ARGS__)
#define basalt_sgetri_ex(...) BASALT_CHECK_FOURTH(basalt_sgetri_ex, __VA_ARGS__)
#define basalt_dgetri_ex(...) BASALT_CHECK_FOURTH(basalt_dgetri_ex, __VA_ARGS__)
#define basalt_cgetri_ex(...) BASALT_CHECK_FOURTH(basalt_cgetri_ex, __VA_ARGS__)
#define basalt_zgetri_ex(...) BASALT_CHECK_FOURTH(basalt_zgetri_ex, __VA_ARGS__)
#define basalt_sgesv_batched(...) BASALT_CHECK_BATCH(basalt_sgesv_batched, __VA_ARGS__)
#define basalt_dgesv_batched(...) BASALT_CHECK_BATCH(basalt_dgesv_batched, __VA_ARGS__)
#define basalt_cgesv_batched(...) BASALT_CHECK_BATCH(basalt_cgesv_batched, __VA_ARGS__)
#define basalt_zgesv_batched(...) BASALT_CHECK_BATCH(basalt_zgesv_batched, __VA_ARGS__)
#define basalt_sgesv_batched_ex(...) BASALT_CHECK_BATCH(basalt_sgesv_batched_ex, __VA_ARGS__)
#define basalt_dgesv_batched_ex(...) BASALT_CHECK_BATCH(basalt_dgesv_batched_ex, __VA_ARGS__)
#define basalt_cgesv_batched_ex(...) BASALT_CHECK_BATCH(basalt_cgesv_batched_ex, __VA_ARGS__)
#define basalt_zgesv_batched_ex(...) BASALT_CHECK_BATCH(basalt_zgesv_batched_ex, __VA_ARGS__)
#define basalt_sgeinv_batched(...) BASALT_CHECK_FIFTH(basalt_sgeinv_batched, __VA_ARGS__)
#define basalt_dgeinv_batched(...) BASALT_CHECK_FIFTH(basalt_dgeinv_batched, __VA_ARGS__)
#define basalt_cgeinv_batched(...) BASALT_CHECK_FIFTH(basalt_cgeinv_batched, __VA_ARGS__)
#define basalt_zgeinv_batched(...) BASALT_CHECK_FIFTH(basalt_zgeinv_batched, __VA_ARGS__)
#define basalt_sgeinv_batched_ex(...) BASALT_CHECK_FIFTH(basalt_sgeinv_batched_ex, __VA_ARGS__)
#define basalt_dgeinv_batched_ex(...) BASALT_CHECK_FIFTH(basalt_dgeinv_batched_ex, __VA_ARGS__)
#define basalt_cgeinv_batched_ex(...) BASALT_CHECK_FIFTH(basalt_cgeinv_batched_ex, __VA_ARGS__)
#define basalt_zgeinv_batched_ex(...) BASALT_CHECK_FIFTH(basalt_zgeinv_batched_ex, __VA_ARGS__)
#define basalt_dsgesv(...) BASALT_CHECK_MIXED(basalt_dsgesv, __VA_ARGS__)
#define basalt_zcgesv(...) BASALT_CHECK_MIXED(basalt_zcgesv, __VA_ARGS__)
#define basalt_dsgesv_ex(...) BASALT_CHECK_MIXED(basalt_dsgesv_ex, __VA_ARGS__)
#define basalt_zcgesv_ex(...) BASALT_CHECK_MIXED(basalt_zcgesv_ex, __VA_ARGS__)
#define basalt_dsposv(...) BASALT_CHECK_TENTH(basalt_dsposv, __VA_ARGS__)
#define basalt_zcposv(...) BASALT_CHECK_TENTH(basalt_zcposv, __VA_ARGS__)
#define basalt_dsposv_ex(...) BASALT_CHECK_TENTH(basalt_dsposv_ex, __VA_ARGS__)
#define basalt_zcposv_ex(...) BASALT_CHECK_TENTH(basalt_zcposv_ex, __VA_ARGS__)
#define basalt_refine(...) BASALT_CHECK_FIFTH(basalt_refine, __VA_ARGS__)
/* NOLINTEND(readability-identifier-naming) */

#endif
