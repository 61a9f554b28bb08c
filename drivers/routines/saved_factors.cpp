// Kept factors that come from elsewhere than a factorization, and their form for a file.
#include "drivers/routines/factors.hpp"
#include "drivers/routines/indefinite.hpp"

namespace basalt::core {
namespace {

std::vector<double> as_list(std::optional<double> value) {
  return value ? std::vector{*value} : std::vector<double>{};
}
std::optional<double> as_optional(const std::vector<double>& list) {
  return list.empty() ? std::nullopt : std::optional(list[0]);
}

}  // namespace

Factors::Factors(Call& call, const DenseMatrix& lu, const Index* ipiv)
    : precision_(lu.precision),
      order_(lu.view.rows),
      structure_(Structure::general),
      of_transpose_(false),
      ipiv_(ipiv, ipiv + order_) {
  call.begin(shape(), 0, 0);
  if (order_ == 0) return;
  require_nonzero_diagonal(call, lu);
  const auto executor =
      make_executor(call, {precision_, lu_traits, {Argument(lu, Role::input).copied()}});
  const SubMatrix copy = executor->argument(0);
  const Index nb = executor->graph().schedule().tile.nb;
  for (Index j = 0; j * nb < order_; ++j)
    check_finite(executor->graph(), copy.column_range(j * nb, nb), {Lane::bulk, -j, j});
  tiny_rcond_ = judge_given_factors(call, *executor, structure_).tiny_rcond;
  conclude(executor->finish());
  store_ = executor->store_of(0);
  take_determinant();
}

Factors::Factors(SavedFactors saved)
    : precision_(saved.header.precision),
      order_(saved.header.order),
      structure_(saved.header.structure == BASALT_GENERAL ? Structure::general
                                                          : Structure::definite),
      of_transpose_(saved.tables.flags[0] != 0),
      store_(std::move(saved.store)),
      ipiv_(std::move(saved.tables.pivots)),
      tiny_rcond_(as_optional(saved.tables.tiny_rcond)) {
  const FactorsTables& tables = saved.tables;
  if (!tables.row_scales.empty())
    repair_ = {{tables.row_scales, tables.column_scales}, tables.shuffle};
  if (order_ > 0) take_determinant();
  if (!std::isfinite(determinant_.log_abs()))
    throw Error(BASALT_ERROR_FILE, "the factors in the file have 0, NaN or Inf on their diagonal");
}

SavedFactors Factors::as_saved() const {
  const Repair repair = repair_.value_or(Repair{});
  return {{is_definite() ? BASALT_POSITIVE_DEFINITE_LOWER : BASALT_GENERAL, precision_, order_},
          {.flags = {of_transpose_ ? 1 : 0},
           .pivots = ipiv_,
           .shuffle = repair.shuffle,
           .row_scales = repair.scales.rows,
           .column_scales = repair.scales.columns,
           .tiny_rcond = as_list(tiny_rcond_)},
          store_};
}

IndefiniteFactors::IndefiniteFactors(SavedFactors saved)
    : precision_(saved.header.precision),
      order_(saved.header.order),
      factors_{{{saved.header.structure == BASALT_SYMMETRIC_LOWER ? Symmetry::symmetric
                                                                  : Symmetry::hermitian}}},
      store_(std::move(saved.store)) {
  const FactorsTables& tables = saved.tables;
  for (Index i = 0; i < order_; ++i) {
    const double* row = &tables.d[4 * i];
    factors_.pivots.d.push_back({row[0], row[1]}, {row[2], row[3]});
    factors_.pivots.order.push_back(static_cast<std::int32_t>(tables.pivots[i] - 1));
  }
  factors_.pivots.scales = tables.row_scales;
  factors_.verdict.tiny_rcond = as_optional(tables.tiny_rcond);
  factors_.norm = tables.numbers[0];
  factors_.zero_level = tables.numbers[1];
  factors_.zero_pivot = tables.flags[0];
}

SavedFactors IndefiniteFactors::as_saved() const {
  const BlockDiagonal& d = factors_.pivots.d;
  FactorsTables tables{.flags = {factors_.zero_pivot},
                       .numbers = {factors_.norm, factors_.zero_level},
                       .row_scales = factors_.pivots.scales,
                       .tiny_rcond = as_list(factors_.verdict.tiny_rcond)};
  for (Index i = 0; i < order_; ++i) {
    tables.d.insert(tables.d.end(), {d.diagonal[i].real(), d.diagonal[i].imag(), d.below[i].real(),
                                     d.below[i].imag()});
    tables.pivots.push_back(factors_.pivots.order[i] + 1);
  }
  return {{d.symmetry == Symmetry::symmetric ? BASALT_SYMMETRIC_LOWER : BASALT_HERMITIAN_LOWER,
           precision_, order_},
          tables,
          store_};
}

}  // namespace basalt::core
