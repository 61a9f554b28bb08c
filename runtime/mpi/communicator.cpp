#include "runtime/mpi/communicator.hpp"

#include <array>
#include <cstdio>
#include <numeric>
#include <string>

#include "basalt/basalt_mpi.h"
#include "runtime/base/sync.hpp"
#include "runtime/memory/copy.hpp"
#include "runtime/platform/fork.hpp"

namespace basalt::core {
namespace {

void check(int status, const char* function) {
  if (status == MPI_SUCCESS) return;
  std::array<char, MPI_MAX_ERROR_STRING> cause{};
  int length = 0;
  MPI_Error_string(status, cause.data(), &length);
  throw Error(BASALT_ERROR_MPI, std::string(function) + " failed: " + cause.data());
}

// Calls use(type), where one such element covers the view.
template <class Use>
void with_type_of(const View& view, Use use) {
  const Index size = view.source.element_size;
  MPI_Datatype entry = MPI_DATATYPE_NULL;
  MPI_Datatype whole = MPI_DATATYPE_NULL;
  check(MPI_Type_contiguous(static_cast<int>(size), MPI_BYTE, &entry), "MPI_Type_contiguous");
  check(MPI_Type_create_hvector(static_cast<int>(view.cols), static_cast<int>(view.rows),
                                view.source.ld * size, entry, &whole),
        "MPI_Type_create_hvector");
  check(MPI_Type_commit(&whole), "MPI_Type_commit");
  const int status = use(whole);
  MPI_Type_free(&whole);
  MPI_Type_free(&entry);
  check(status, "sending columns");
}

}  // namespace

// MPI's own wait spins, on a core that a slower rank may be sharing.
void Communicator::await(MPI_Request& request) const {
  constexpr double spin_seconds = 1e-4;
  const double start = now();
  for (int is_done = 0;;) {
    check(MPI_Test(&request, &is_done, MPI_STATUS_IGNORE), "MPI_Test");
    if (is_done != 0) return;
    if (poll_) poll_();
    if (now() > start + spin_seconds) sleep_for(spin_seconds);
  }
}

void require_running_mpi() {
  int has_started = 0;
  int has_ended = 0;
  MPI_Initialized(&has_started);
  MPI_Finalized(&has_ended);
  if (has_started == 0) throw Error(BASALT_ERROR_MPI, "MPI_Init has not been called");
  if (has_ended != 0) throw Error(BASALT_ERROR_MPI, "MPI_Finalize has been called");
  if (is_forked_child()) throw Error(BASALT_ERROR_MPI, "MPI cannot be used after fork");
}

Communicator::Communicator(MPI_Comm given, int key) {
  require_running_mpi();
  if (given == MPI_COMM_NULL)
    throw Error(-1, "argument 1, comm, is MPI_COMM_NULL; it must be a communicator");
  int joins_two_groups = 0;
  check(MPI_Comm_test_inter(given, &joins_two_groups), "MPI_Comm_test_inter");
  if (joins_two_groups != 0)
    throw Error(-1, "argument 1, comm, is an intercommunicator; it must have one group");
  // Unlike MPI_Comm_dup, this does not run the copy functions of the host's attributes.
  check(MPI_Comm_split(given, 0, key, &comm_), "MPI_Comm_split");
  MPI_Comm_set_errhandler(comm_, MPI_ERRORS_RETURN);
  MPI_Comm_size(comm_, &size_);
  MPI_Comm_rank(comm_, &rank_);
}

Communicator::~Communicator() { MPI_Comm_free(&comm_); }

void Communicator::share_failure(const std::optional<Error>& failure) const {
  // A cause goes before its effects.
  const Index none = Index{2} * size_;
  Index first = none;
  if (failure) first = rank_ + (failure->code() == error_elsewhere ? size_ : 0);
  keep_least({&first, 1});
  if (first == none) return;

  const int rank = static_cast<int>(first % size_);
  struct {
    Index code;
    std::array<char, 896> message;
  } shared{};
  if (rank == rank_) {
    shared.code =
        failure->code() == error_elsewhere ? Index{BASALT_ERROR_INTERNAL} : failure->code();
    std::snprintf(shared.message.data(), shared.message.size(), "%s", failure->what());
  }
  check(MPI_Bcast(&shared, sizeof shared, MPI_BYTE, rank, comm_), "MPI_Bcast");
  throw Error(shared.code, "on rank " + std::to_string(rank) + ", " + shared.message.data());
}

void Communicator::reduce(void* values, Index count, MPI_Datatype type, MPI_Op operation) const {
  MPI_Request request = MPI_REQUEST_NULL;
  check(MPI_Iallreduce(MPI_IN_PLACE, values, static_cast<int>(count), type, operation, comm_,
                       &request),
        "MPI_Iallreduce");
  await(request);
}

void Communicator::keep_least(std::span<Index> values) const {
  reduce(values.data(), std::ssize(values), MPI_INT64_T, MPI_MIN);
}
void Communicator::keep_greatest(std::span<Index> values) const {
  reduce(values.data(), std::ssize(values), MPI_INT64_T, MPI_MAX);
}

int Communicator::gather_on_node(const void* mine, int bytes, void* all, int& place) const {
  MPI_Comm node = MPI_COMM_NULL;
  check(MPI_Comm_split_type(comm_, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node),
        "MPI_Comm_split_type");
  int count = 0;
  MPI_Comm_size(node, &count);
  MPI_Comm_rank(node, &place);
  const int status = MPI_Allgather(mine, bytes, MPI_BYTE, all, bytes, MPI_BYTE, node);
  MPI_Comm_free(&node);
  check(status, "MPI_Allgather");
  return count;
}

void Communicator::exchange(const void* from, const std::vector<int>& sent, void* to,
                            const std::vector<int>& received) const {
  const auto starts = [](const std::vector<int>& counts) {
    std::vector<int> sums(counts.size());
    std::exclusive_scan(counts.begin(), counts.end(), sums.begin(), 0);
    return sums;
  };
  check(MPI_Alltoallv(from, sent.data(), starts(sent).data(), MPI_BYTE, to, received.data(),
                      starts(received).data(), MPI_BYTE, comm_),
        "MPI_Alltoallv");
}

void Communicator::transfer(int from, const View& source, int to, const View& target) const {
  if (rank_ == from && rank_ == to) return copy_on_host(source, target);
  if (rank_ != from && rank_ != to) return;
  with_type_of(rank_ == from ? source : target, [&](MPI_Datatype type) {
    return rank_ == from ? MPI_Send(data(source), 1, type, to, 0, comm_)
                         : MPI_Recv(data(target), 1, type, from, 0, comm_, MPI_STATUS_IGNORE);
  });
}

}  // namespace basalt::core
