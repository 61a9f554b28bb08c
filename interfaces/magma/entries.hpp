// Jobs that treat each entry (i, j) on its own. A GPU's threads and the host's loop share them.
#pragma once

#include <cstdint>

#ifdef __CUDACC__
#define BASALT_ANYWHERE __host__ __device__
#else
#define BASALT_ANYWHERE
#endif

namespace basalt::magma {

using Index = std::int64_t;

// A matrix, a vector with its increment, or an array of pointers to such.
struct Operand {
  const void* memory;
  Index ld;

  template <class T>
  [[nodiscard]] BASALT_ANYWHERE T* as() const {
    return static_cast<T*>(const_cast<void*>(memory));
  }
  [[nodiscard]] BASALT_ANYWHERE Operand member(Index k) const { return {as<void*>()[k], ld}; }
};

struct EntryJob {
  enum class Kind { copy, set, transpose, transpose_in_place, point };
  using Word = std::uint32_t;

  Kind kind;
  Index rows;
  Index columns;
  char part;     // 'L', 'U', or any other for all
  int words;     // in an entry
  Operand from;  // for `point`, the first address and the bytes to the next
  Operand to;
  Word values[2][4];  // off the diagonal, and on it

  BASALT_ANYWHERE void operator()(Index i, Index j) const {
    if ((part == 'L' && i < j) || (part == 'U' && i > j)) return;
    if (kind == Kind::point) {
      to.as<char*>()[i] = from.as<char>() + i * from.ld;
      return;
    }
    Word* target = to.as<Word>() + (i + j * to.ld) * words;
    const Index offset = kind == Kind::copy ? i + j * from.ld : j + i * from.ld;
    for (int word = 0; word < words; ++word) {
      if (kind == Kind::set) {
        target[word] = values[i == j ? 1 : 0][word];
        continue;
      }
      Word& source = from.as<Word>()[offset * words + word];
      const Word value = source;
      if (kind == Kind::transpose_in_place) source = target[word];
      target[word] = value;
    }
  }
};

}  // namespace basalt::magma
