// Times Basalt and its peers on one workload. A wrong result throws.
#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "testing/bench/flags.hpp"
#include "testing/testers/trials/workload.hpp"

namespace basalt::bench {

struct BasaltTiming {
  double first = 0;
  double median = 0;
  double fastest = 0;
  double slowest = 0;
  double error = 0;  // the worst of all runs
};

BasaltTiming time_basalt(trials::Workload& workload, const Variant& variant, int repeat,
                         Report& report);

struct PeerTiming {
  std::string name;
  double median = 0;
};

// Remembers what does not depend on the kind of memory.
class Peers {
 public:
  explicit Peers(int repeat) : repeat_(repeat) {}

  // Through the faster of its two interfaces.
  PeerTiming time_cusolver(trials::Workload& workload);
  PeerTiming time_openblas(trials::Workload& workload, const trials::Inputs& inputs);

 private:
  using Key = std::tuple<trials::Routine, char, trials::Index, char>;

  int repeat_;
  std::map<Key, trials::CusolverApi> faster_api_;
  std::map<Key, double> openblas_seconds_;
};

}  // namespace basalt::bench
