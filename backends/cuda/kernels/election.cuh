// Messages between any number of blocks, through L2, with no barrier and no fence.
//
// Each 8-byte word of a message carries 4 bytes of payload and the round's number, so a reader
// that sees the number has the payload too. Rounds alternate between two sets of slots: a block
// can start round r + 2 only after every block has posted r + 1, and so has finished reading r.
#pragma once

#include <limits>

#include "backends/cuda/kernels/common.cuh"

namespace basalt::core::gpu {

constexpr int most_panel_blocks = 128;

class Election {
 public:
  Election() = default;
  Election(unsigned long long* memory, unsigned last_round) : memory_(memory), round_(last_round) {}

  __device__ __forceinline__ void next_round() { ++round_; }

  // One thread.
  __device__ __forceinline__ void post_candidate(const Candidate& best) const {
    post(candidate_slot(block_index()), static_cast<unsigned>(best.key >> 32U),
         static_cast<unsigned>(best.key));
    post(candidate_slot(block_index()) + 2, best.position, best.origin);
  }

  // One thread for each of a row's packets, of which there are at most 16.
  __device__ __forceinline__ void post_row(uint4 packet) const {
    post(row_slot(block_index()) + 4 * lane(), packet.x, packet.y);
    post(row_slot(block_index()) + 4 * lane() + 2, packet.z, packet.w);
  }

  // One warp. Waits for every block's candidate.
  [[nodiscard]] __device__ __forceinline__ Candidate winner() const {
    Candidate best = Candidate::none();
    for (int block = lane(); block < block_count(); block += warp_size) {
      unsigned long long word[4];
      do {
        cuda::load_pair(candidate_slot(block), word[0], word[1]);
        cuda::load_pair(candidate_slot(block) + 2, word[2], word[3]);
      } while (!is_fresh(word[0], word[1]) || !is_fresh(word[2], word[3]));
      best.challenge({(word[0] << 32U) | static_cast<unsigned>(word[1]), static_cast<int>(word[2]),
                      static_cast<int>(word[3])});
    }
    __syncwarp();
    const int leader = leading_lane(best);
    return {from_lane(best.key, leader), from_lane(best.position, leader),
            from_lane(best.origin, leader)};
  }

  // One warp.
  __device__ __forceinline__ void fetch_row(int block, unsigned* words, int count) const {
    const int word = 2 * lane();
    if (word < count) await(row_slot(block) + word, words[word], words[word + 1]);
  }

  // The whole block. Makes all blocks' earlier writes visible; takes a round.
  __device__ __forceinline__ void barrier() {
    next_round();
    __syncthreads();
    if (block_count() > 1 && warp_index() == 0) {
      __threadfence();
      if (lane() == 0) post(candidate_slot(block_index()), 0, 0);
      unsigned ignored = 0;
      for (int block = lane(); block < block_count(); block += warp_size) {
        await(candidate_slot(block), ignored, ignored);
      }
      __threadfence();
    }
    __syncthreads();
  }

  // One warp. Tells the other blocks that this warp's writes are complete.
  __device__ __forceinline__ void announce() const {
    __threadfence();
    __syncwarp();
    if (lane() == 0) post(candidate_slot(block_index()), 0, 0);
  }

  // The whole block.
  __device__ __forceinline__ void await_announcement(int block) const {
    if (thread_index() == 0) {
      unsigned ignored = 0;
      await(candidate_slot(block), ignored, ignored);
      __threadfence();
    }
    __syncthreads();
  }

 private:
  static constexpr int candidate_words = 4;
  static constexpr int row_words = 2 * warp_size;
  static constexpr int set_words = most_panel_blocks * (candidate_words + row_words);
  static_assert(sizeof(unsigned long long) * 2 * set_words < Mailbox::bytes);

  [[nodiscard]] __device__ __forceinline__ unsigned long long* candidate_slot(int block) const {
    return memory_ + ((round_ & 1U) * set_words + block * candidate_words);
  }
  [[nodiscard]] __device__ __forceinline__ unsigned long long* row_slot(int block) const {
    return candidate_slot(most_panel_blocks) + static_cast<Index>(block) * row_words;
  }
  [[nodiscard]] __device__ __forceinline__ bool is_fresh(unsigned long long a,
                                                         unsigned long long b) const {
    return (a >> 32U) == round_ && (b >> 32U) == round_;
  }
  __device__ __forceinline__ void post(unsigned long long* slot, unsigned a, unsigned b) const {
    const unsigned long long stamp = static_cast<unsigned long long>(round_) << 32U;
    cuda::store_pair(slot, stamp | a, stamp | b);
  }
  __device__ __forceinline__ void await(const unsigned long long* slot, unsigned& a,
                                        unsigned& b) const {
    unsigned long long first = 0;
    unsigned long long second = 0;
    do {
      cuda::load_pair(slot, first, second);
    } while (!is_fresh(first, second));
    a = static_cast<unsigned>(first);
    b = static_cast<unsigned>(second);
  }

  unsigned long long* memory_;
  unsigned round_;

  friend class TileProgress;
};

// Reserves `count` rounds for one launch.
inline Election begin_rounds(const Target& target, Mailbox& mailbox, Index count) {
  if (mailbox.rounds + count > std::numeric_limits<unsigned>::max()) {
    check(cudaMemsetAsync(mailbox.memory, 0, Mailbox::bytes, target.stream), "cudaMemsetAsync");
    mailbox.rounds = 0;
  }
  const Election election(mailbox.memory, static_cast<unsigned>(mailbox.rounds));
  mailbox.rounds += count;
  return election;
}

// For one launch, how many tiles of each tile row are finished. One thread of a block calls these.
class TileProgress {
 public:
  static constexpr Index most_rows = Mailbox::bytes / 16 - 1;

  static TileProgress begin(const Target& target, Mailbox& mailbox) {
    TileProgress progress{};
    progress.mail_ = begin_rounds(target, mailbox, 1);
    ++progress.mail_.round_;
    return progress;
  }

  // Numbers the blocks as they start. The last one leaves the counter at zero again.
  [[nodiscard]] __device__ __forceinline__ int take_ticket() const {
    auto* counter = reinterpret_cast<unsigned*>(slot(most_rows));
    const int ticket = static_cast<int>(atomicAdd(counter, 1U));
    if (ticket + 1 == block_count()) atomicExch(counter, 0U);
    return ticket;
  }
  __device__ __forceinline__ void publish(int row, int count) const {
    __threadfence();
    mail_.post(slot(row), count, 0);
  }
  // Returns the count once it is at least this. A fence must follow.
  [[nodiscard]] __device__ __forceinline__ int await(int row, int least) const {
    unsigned count = 0;
    unsigned ignored = 0;
    while (static_cast<int>(count) < least) mail_.await(slot(row), count, ignored);
    return static_cast<int>(count);
  }

 private:
  [[nodiscard]] __device__ __forceinline__ unsigned long long* slot(Index row) const {
    return mail_.memory_ + 2 * row;
  }

  Election mail_;
};

}  // namespace basalt::core::gpu
