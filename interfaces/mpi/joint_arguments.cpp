#include "interfaces/mpi/joint_arguments.hpp"

#include <bit>
#include <string_view>

namespace basalt::core {

Collective Participants::join(Call& call) const {
  if (!is_grid) return {call, comm, 0};
  require_running_mpi();
  if (grid == nullptr) throw Error(-1, "argument 1, grid, is NULL; it must be a valid pointer");
  MPI_Comm ranks = MPI_Comm_f2c(grid->comm);
  return {call, ranks == MPI_Comm{} ? MPI_COMM_NULL : ranks,
          clamped_to_int(grid->row + Index{grid->column} * grid->rows)};
}

JointArguments::JointArguments(Precision precision, Collective& job, const basalt_grid* grid)
    : in_(precision),
      job_(job),
      grid_(grid != nullptr ? *grid : basalt_grid{0, 1, comm().size(), 0, comm().rank()}) {
  in_.pointer("comm", &job);
  const auto pair = [](int first, const char* between, int second) {
    return std::to_string(first) + between + std::to_string(second);
  };
  if (grid_.rows < 1 || Index{grid_.rows} * grid_.columns != comm().size()) {
    in_.reject("grid", pair(grid_.rows, " x ", grid_.columns),
               "of the communicator's " + std::to_string(comm().size()) + " ranks");
  }
  if (grid_.row != comm().rank() % grid_.rows || grid_.column != comm().rank() / grid_.rows) {
    in_.reject("grid", "at row " + pair(grid_.row, " and column ", grid_.column),
               "at a place of its own on each rank, counted from 0");
  }
  note("grid->rows", grid_.rows);
}

void JointArguments::norm_value(const char* name, double value) {
  note(name, std::bit_cast<Index>(in_.norm_value(name, value)), Term::Kind::contents);
}

void JointArguments::block_size(Index nb) {
  size("nb", nb);
  if (nb < 1) in_.reject("nb", std::to_string(nb), "at least 1");
  nb_ = nb;
}

DenseMatrix JointArguments::matrix(const char* name, const void* data, Index ld,
                                   const char* rows_name, Index rows, Index columns, bool is_used) {
  const Layout layout{{}, {nb_, comm().size()}};
  const Index own = layout.cols.before(columns, comm().rank());
  if (own == 0) ld = std::max<Index>(rows, 1);
  DenseMatrix a = in_.matrix(name, data, ld, rows_name, rows, own, is_used);
  const View part = std::exchange(a.view, {a.view.source, 0, 0, rows, columns});
  return job_.add(a, layout, part);
}

DenseMatrix JointArguments::matrix(const char* name, const void* data,
                                   const basalt_descriptor* descriptor, const char* /*rows_name*/,
                                   Index rows, Index columns, bool is_used) {
  // The descriptor says what to expect of the array, which comes before it.
  Arguments array = in_;
  in_.pointer(name, name);
  const std::string described = std::string("desc") + name;
  in_.pointer(described.c_str(), descriptor);
  const auto field = [&](const char* member, Index value, Index least, Index most) {
    if (value < least || value > most) {
      in_.reject(described + "->" + member, std::to_string(value),
                 "from " + std::to_string(least) + " to " + std::to_string(most));
    }
    return value;
  };
  const auto shared = [&](const char* member, Index value, Index least, Index most = INT32_MAX) {
    note(described + "->" + member, field(member, value, least, most));
    return value;
  };
  const basalt_descriptor& given = *descriptor;
  // Of the whole array's first entry, and then of the submatrix's.
  Layout layout{{shared("row_block", given.row_block, 1), grid_.rows},
                {shared("column_block", given.column_block, 1), grid_.columns}};
  layout.rows.shift = shared("source_row", given.source_row, 0, grid_.rows - 1) * given.row_block;
  layout.cols.shift =
      shared("source_column", given.source_column, 0, grid_.columns - 1) * given.column_block;
  const Index top = layout.rows.before(shared("first_row", given.first_row, 0), grid_.row);
  const Index left =
      layout.cols.before(shared("first_column", given.first_column, 0), grid_.column);
  layout.rows.shift = (layout.rows.shift + given.first_row) % (given.row_block * grid_.rows);
  layout.cols.shift =
      (layout.cols.shift + given.first_column) % (given.column_block * grid_.columns);

  const Index height = layout.rows.before(rows, grid_.row);
  const Index width = layout.cols.before(columns, grid_.column);
  const bool has_entries = height > 0 && width > 0;
  const Index ld = has_entries ? field("ld", given.ld, top + height, INT32_MAX - 4096)
                               : std::max<Index>(top + height, 1);
  DenseMatrix a =
      array.matrix(name, data, ld, "", top + height, has_entries ? left + width : 0, is_used);
  const View part{a.view.source.from(top, left), 0, 0, height, width};
  a.view = {part.source, 0, 0, rows, columns};
  return job_.add(a, layout, part);
}

View JointArguments::whole(int root, const void* data, Index ld, const DenseMatrix& a) {
  size("root", root);
  if (root >= comm().size())
    in_.reject("root", std::to_string(root), "below " + std::to_string(comm().size()));
  if (root != comm().rank()) return {};
  const View view = in_.matrix("whole", data, ld, "m", a.view.rows, a.view.cols).view;
  if (locate(view).on_gpu())
    throw Error(1 - in_.position(), "whole is device memory; it must be host memory");
  return view;
}

void JointArguments::pivots(const Index* ipiv, Index count, Index order) {
  in_.pivots(ipiv, count, order);
  const std::string_view bytes(reinterpret_cast<const char*>(ipiv),
                               std::max<Index>(count, 0) * sizeof(Index));
  note("ipiv", static_cast<Index>(std::hash<std::string_view>()(bytes)), Term::Kind::contents);
}

}  // namespace basalt::core
