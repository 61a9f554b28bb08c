// One call's private copy of a communicator, and the few things on which its ranks must agree.
#pragma once

#include <mpi.h>

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "runtime/base/error.hpp"
#include "runtime/base/view.hpp"

namespace basalt::core {

// The code of a failure that only followed from another rank's.
constexpr Index error_elsewhere = -199;

// Throws unless MPI can be called.
void require_running_mpi();

// Everything but the first four functions is collective.
class Communicator {
 public:
  // Its ranks are in the order of their keys.
  explicit Communicator(MPI_Comm given, int key = 0);
  Communicator(const Communicator&) = delete;
  Communicator& operator=(const Communicator&) = delete;
  ~Communicator();

  [[nodiscard]] MPI_Comm handle() const { return comm_; }
  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int size() const { return size_; }

  // Has `poll` called while this rank waits for the others, which may be waiting for its tiles.
  void keep_polling(std::function<void()> poll) { poll_ = std::move(poll); }

  // Runs the step, and returns its result. If it throws on any rank, all throw the first's error.
  template <class Step>
  auto together(Step step) const {
    if constexpr (std::is_void_v<decltype(step())>) {
      together([&] { return step(), 0; });
    } else {
      std::optional<decltype(step())> result;
      std::optional<Error> failure;
      try {
        result.emplace(step());
      } catch (...) {
        failure = current_error();
      }
      share_failure(failure);
      return std::move(*result);
    }
  }

  void keep_least(std::span<Index> values) const;
  void keep_greatest(std::span<Index> values) const;
  void add_up(std::span<double> values) const {
    reduce(values.data(), std::ssize(values), MPI_DOUBLE, MPI_SUM);
  }
  // Gives all ranks each byte from the one rank where it is not zero.
  void merge(void* bytes, Index count) const { reduce(bytes, count, MPI_BYTE, MPI_BOR); }

  // The records of the ranks on this machine, in their order, and this rank's place among them.
  template <class Record>
  std::vector<Record> gather_on_node(const Record& mine, int& place) const {
    std::vector<Record> records(size_);
    records.resize(gather_on_node(&mine, sizeof mine, records.data(), place));
    return records;
  }

  // Sends each rank its bytes of `from`, and receives each one's in `to`. They follow each other.
  void exchange(const void* from, const std::vector<int>& sent, void* to,
                const std::vector<int>& received) const;

  // Copies host memory from one rank to another, or to itself. Other ranks do nothing.
  void transfer(int from, const View& source, int to, const View& target) const;

 private:
  void await(MPI_Request& request) const;
  void share_failure(const std::optional<Error>& failure) const;
  void reduce(void* values, Index count, MPI_Datatype type, MPI_Op operation) const;
  int gather_on_node(const void* mine, int bytes, void* all, int& place) const;

  MPI_Comm comm_ = MPI_COMM_NULL;
  int rank_ = 0;
  int size_ = 1;
  std::function<void()> poll_;
};

}  // namespace basalt::core
