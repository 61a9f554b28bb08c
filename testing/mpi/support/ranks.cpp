#include "testing/mpi/support/ranks.hpp"

#include <sched.h>

#include <cerrno>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <limits>
#include <stdexcept>

namespace basalt::mpi_trials {
namespace {

double status_bytes(const std::string& field) {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(field)) return 1024 * std::stod(line.substr(field.size()));
  }
  return std::numeric_limits<double>::quiet_NaN();
}

}  // namespace

Ranks::Ranks(MPI_Comm comm)
    : comm_(new MPI_Comm(comm), [](MPI_Comm* owned) {
        if (*owned != MPI_COMM_WORLD) MPI_Comm_free(owned);
        delete owned;
      }) {}

Ranks Ranks::world() { return Ranks(MPI_COMM_WORLD); }

Ranks Ranks::split(int group, int key) const {
  MPI_Comm part = MPI_COMM_NULL;
  MPI_Comm_split(comm(), group, key, &part);
  return Ranks(part);
}

Ranks Ranks::on_this_node() const {
  MPI_Comm node = MPI_COMM_NULL;
  MPI_Comm_split_type(comm(), MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  return Ranks(node);
}

int Ranks::rank() const {
  int rank = 0;
  MPI_Comm_rank(comm(), &rank);
  return rank;
}

int Ranks::size() const {
  int size = 0;
  MPI_Comm_size(comm(), &size);
  return size;
}

double Ranks::sum(double value) const {
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_SUM, comm());
  return value;
}

double Ranks::largest(double value) const {
  if (std::isnan(value)) value = std::numeric_limits<double>::infinity();
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_MAX, comm());
  return value;
}

std::string Ranks::broadcast(std::string text, int root) const {
  auto length = static_cast<int>(text.size());
  MPI_Bcast(&length, 1, MPI_INT, root, comm());
  text.resize(length);
  MPI_Bcast(text.data(), length, MPI_CHAR, root, comm());
  return text;
}

int Ranks::node_cores() const {
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  MPI_Allreduce(MPI_IN_PLACE, &allowed, sizeof allowed, MPI_BYTE, MPI_BOR, on_this_node().comm());
  return CPU_COUNT(&allowed);
}

void Ranks::together(const std::function<void()>& step) const {
  int first_failed = size();
  std::string cause;
  try {
    step();
  } catch (const std::exception& error) {
    first_failed = rank();
    cause = (rank() > 0 ? "on rank " + std::to_string(rank()) + ", " : "") + error.what();
  }
  MPI_Allreduce(MPI_IN_PLACE, &first_failed, 1, MPI_INT, MPI_MIN, comm());
  if (first_failed < size()) throw std::runtime_error(broadcast(cause, first_failed));
}

int run_job(const std::function<bool(const Ranks&)>& body) {
  int level = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &level);
  const Ranks world = Ranks::world();
  if (world.rank() > 0 && std::freopen("/dev/null", "w", stdout) == nullptr) {
    MPI_Abort(world.comm(), 2);
  }
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  int status = 2;
  try {
    status = body(world) ? 0 : 1;
  } catch (const std::exception& error) {
    if (world.rank() == 0) {
      std::fprintf(stderr, "%s: %s\n", program_invocation_short_name, error.what());
    }
  }
  MPI_Finalize();
  return status;
}

MemoryGauge::MemoryGauge() : start_(status_bytes("VmRSS:")) {}

void MemoryGauge::reset_peak() { std::ofstream("/proc/self/clear_refs") << 5; }

double MemoryGauge::peak() const { return status_bytes("VmHWM:") - start_; }

}  // namespace basalt::mpi_trials
