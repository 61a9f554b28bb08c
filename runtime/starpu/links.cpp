#include "runtime/starpu/links.hpp"

#include <starpu.h>

#include <cmath>
#include <random>

#include "runtime/base/sync.hpp"
#include "runtime/base/tuning.hpp"
#include "runtime/memory/column_store.hpp"
#include "runtime/memory/copy.hpp"
#include "runtime/starpu/variables.hpp"
#include "runtime/starpu/workers.hpp"

namespace basalt::core {
namespace {

// Memory at both ends of a link.
class Link {
 public:
  Link(Device from, Device to, Index bytes)
      : gpu_(from.is_gpu() ? from : to),
        current_(gpu_),
        blocks_{pooled_block(from.is_gpu() ? from : gpu_.pinned_host(), bytes),
                pooled_block(to.is_gpu() ? to : gpu_.pinned_host(), bytes)},
        source_(array(blocks_[0].get(), from, bytes)),
        target_(array(blocks_[1].get(), to, bytes)) {}

  static Array array(Buffer memory, Device device, Index bytes) {
    return {packed(memory, bytes, 1, 1),
            {device.is_gpu() ? Memory::device : Memory::pinned, device}};
  }
  [[nodiscard]] const Array& source() const { return source_; }
  [[nodiscard]] const Array& target() const { return target_; }

  [[nodiscard]] double time_copies() const {
    double seconds = 1e9;
    for (int run = 0; run < 3; ++run) {
      const double start = now();
      copy_array(source_, target_);
      seconds = std::min(seconds, now() - start);
    }
    return static_cast<double>(bytes_in(source_.view)) / seconds;
  }

 private:
  Device gpu_;
  CurrentDevice current_;
  std::array<Block, 2> blocks_;
  Array source_;
  Array target_;
};

struct KnownLinks {
  Mutex mutex;
  LinkRates rates;
  std::map<Devices, double> rings;
};

// The mutex is held. A GPU with no room for the test will get no work either.
double rate_of(KnownLinks& known, Device from, Device to) {
  if (const auto found = known.rates.find({from, to}); found != known.rates.end())
    return found->second;
  try {
    return known.rates[{from, to}] = Link(from, to, tuning::link_test_bytes).time_copies();
  } catch (const Error& error) {
    if (error.code() != BASALT_ERROR_OUT_OF_MEMORY) throw;
    return 1;
  }
}

// Each GPU sends to the next, all at once.
double time_ring(const Workers& workers, const Devices& ring) {
  constexpr Index bytes = tuning::link_test_bytes;
  const auto next = [&](std::size_t i) { return ring[(i + 1) % ring.size()]; };
  const auto address = [](const Block& block) { return reinterpret_cast<uintptr_t>(block.get()); };
  std::vector<std::array<Block, 2>> ends;
  for (std::size_t i = 0; i < ring.size(); ++i)
    ends.push_back({pooled_block(ring[i], bytes), pooled_block(next(i), bytes)});
  std::vector<starpu_data_handle_t> handles(ring.size());
  const double start = now();
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const int to = workers.memory_node[next(i)];
    starpu_vector_data_register(&handles[i], workers.memory_node[ring[i]], address(ends[i][0]),
                                bytes, 1);
    starpu_vector_ptr_register(handles[i], to, address(ends[i][1]), address(ends[i][1]), 0);
    starpu_data_fetch_on_node(handles[i], to, 1);
  }
  for (std::size_t i = 0; i < ring.size(); ++i) {
    starpu_data_fetch_on_node(handles[i], workers.memory_node[next(i)], 0);
    starpu_data_unregister_no_coherency(handles[i]);
  }
  return static_cast<double>(bytes * std::ssize(ring)) / (now() - start);
}

// Rounds to the fastest link over a power of two, so that like links tie in spite of noise.
LinkRates in_classes(LinkRates rates) {
  const double best = std::ranges::max_element(rates, {}, &LinkRates::value_type::second)->second;
  for (auto& [ends, rate] : rates) rate = best * std::exp2(std::round(std::log2(rate / best)));
  return rates;
}

}  // namespace

bool is_direct_link(Device from, Device to) {
  return !from.is_gpu() || !to.is_gpu() ||
         (read_starpu_variables()["STARPU_ENABLE_CUDA_GPU_GPU_DIRECT"] != "0" &&
          from.backend().are_peers(from, to));
}

void declare_links_private() {
  // Otherwise StarPU divides each link's speed by the number of GPUs, and never spreads the work.
  for (int bus = 0; bus < starpu_bus_get_count(); ++bus) starpu_bus_set_ngpus(bus, 1);
}

LinkRates rate_links(const Devices& gpus) {
  auto& known = immortal<KnownLinks>();
  const Lock lock(known.mutex);
  LinkRates rates;
  for (const Device gpu : gpus) {
    rates[{host, gpu}] = rate_of(known, host, gpu);
    rates[{gpu, host}] = rate_of(known, gpu, host);
    for (const Device other : gpus) {
      if (other != gpu) rates[{gpu, other}] = rate_of(known, gpu, other);
    }
  }
  return rates;
}

double rate_ring(const Workers& workers, const Devices& ring) {
  auto& known = immortal<KnownLinks>();
  const Lock lock(known.mutex);
  double& rate = known.rings[ring];
  try {
    for (int run = rate > 0 ? 3 : 0; run < 3; ++run)
      rate = std::max(rate, time_ring(workers, ring));
  } catch (const Error& error) {
    if (error.code() != BASALT_ERROR_OUT_OF_MEMORY) throw;
  }
  return rate;
}

void order_as_ring(Devices& gpus, const LinkRates& rates) {
  const LinkRates classes = in_classes(rates);
  for (auto next = gpus.begin() + 1; next < gpus.end(); ++next) {
    const auto best = std::ranges::max_element(next, gpus.end(), {}, [&](Device gpu) {
      return classes.at({*(next - 1), gpu});
    });
    std::rotate(next, best, best + 1);
  }
}

void present_links(const Workers& workers, const Devices& ring, const LinkRates& rates) {
  const Lock lock(immortal<KnownLinks>().mutex);
  const Index count = std::ssize(ring);
  for (const auto& [ends, rate] : in_classes(rates)) {
    const Index ahead = std::ranges::find(ring, ends.second) - std::ranges::find(ring, ends.first);
    const Index hops =
        ends.first.is_gpu() && ends.second.is_gpu() ? (ahead + count) % count : count;
    const double megabytes = rate / 1e6 * (1 - 0.01 * static_cast<double>(hops));
    const unsigned from = workers.memory_node[ends.first];
    const unsigned to = workers.memory_node[ends.second];
    if (starpu_transfer_bandwidth(from, to) != megabytes)
      starpu_transfer_set_bandwidth(from, to, megabytes);
  }
}

double measure_link(Device from, Device to) {
  constexpr Index bytes = 64 * tuning::mebibyte;
  const Link link(from, to, bytes);
  // Pooled memory may still hold an earlier test's numbers.
  std::vector<std::uint64_t> sent(bytes / sizeof(std::uint64_t));
  std::vector<std::uint64_t> received(sent.size());
  std::generate(sent.begin(), sent.end(), std::mt19937_64(std::hash<double>()(now())));
  copy_array(Link::array(sent.data(), host, bytes), link.source());
  const double rate = link.time_copies();
  copy_array(link.target(), Link::array(received.data(), host, bytes));
  if (received != sent) throw Error(BASALT_ERROR_DEVICE, "the copy differs from its source");
  return rate;
}

}  // namespace basalt::core
