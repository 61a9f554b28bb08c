// Puts entries into a matrix that is dealt out to ranks, and takes them out.
#include "drivers/mpi/routines.hpp"

namespace basalt::core::mpi {
namespace {

// This rank's columns, a few at a time in host memory. After a failure the columns still come and
// go, so that the root is not left waiting.
class HostColumns {
 public:
  HostColumns(Collective& job, const DealtMatrix& a) : comm_(job.comm()), layout_(a.layout) {
    comm_.together([&] {
      constexpr Index most_bytes = Index{16} << 20;
      const Index size = size_of(a.local.precision);
      local_ = locate(a.local.view);
      width_ = std::max<Index>(1, most_bytes / (std::max<Index>(local_.view.rows, 1) * size));
      if (local_.location.memory != Memory::pageable) job.call().await_stream(local_.location.gpu);
      if (local_.on_gpu()) buffer_ = pageable_block(local_.view.rows * width_ * size);
    });
  }

  // Calls visit(owner, first column, count) for every run of columns, on every rank.
  template <class Visit>
  void for_each_run(Visit visit) {
    for (Index first = 0, count = 0; first < layout_.columns && local_.view.rows > 0;
         first += count) {
      count = std::min({width_, layout_.nb - first % layout_.nb, layout_.columns - first});
      visit(comm_.ranks().owner(first / layout_.nb), first, count);
    }
    comm_.together([&] {
      if (failure_) throw Error(*failure_);
    });
  }

  View read(Index first, Index count) {
    const View run = own(first, count);
    if (buffer_) attempt([&] { copy_across(run, buffered(run)); });
    return buffer_ ? buffered(run) : run;
  }

  template <class Produce>
  void write(Index first, Index count, Produce produce) {
    const View run = own(first, count);
    produce(buffer_ ? buffered(run) : run);
    if (buffer_) attempt([&] { copy_across(buffered(run), run); });
  }

  template <class Step>
  void attempt(Step step) {
    try {
      if (!failure_) step();
    } catch (...) {
      failure_ = current_error();
    }
  }

 private:
  [[nodiscard]] View own(Index first, Index count) const {
    const Index block = first / layout_.nb / comm_.ranks().count;
    return local_.view.column_range(block * layout_.nb + first % layout_.nb, count);
  }
  [[nodiscard]] View buffered(const View& run) const {
    return run.on(
        Strided::containing(buffer_.get(), 0, run.col, run.rows, run.source.element_size));
  }
  void copy_across(const View& from, const View& to) const {
    const accelerator::UseGpu use(local_.location.gpu);
    copy_and_wait(from, to);
  }

  const Communicator& comm_;
  Layout layout_;
  Array local_;
  Index width_ = 1;
  Block buffer_;
  std::optional<Error> failure_;
};

}  // namespace

void fill(Collective& job, const DealtMatrix& a,
          const std::function<void(Index, void*)>& write_column) {
  HostColumns columns(job, a);
  columns.for_each_run([&](int owner, Index first, Index count) {
    if (owner != job.ranks().self) return;
    columns.write(first, count, [&](const View& run) {
      for (Index j = 0; j < count; ++j)
        columns.attempt([&] { write_column(first + j, data(run.column_range(j))); });
    });
  });
}

void scatter(Collective& job, const View& whole, int root, const DealtMatrix& a) {
  const int self = job.ranks().self;
  HostColumns columns(job, a);
  columns.for_each_run([&](int owner, Index first, Index count) {
    const View source = whole.column_range(first, count);
    if (self == owner) {
      columns.write(first, count, [&](const View& run) {
        self == root ? copy_on_host(source, run) : job.comm().receive(run, root);
      });
    } else if (self == root) {
      job.comm().send(source, owner);
    }
  });
}

void gather(Collective& job, const DealtMatrix& a, int root, const View& whole) {
  const int self = job.ranks().self;
  HostColumns columns(job, a);
  columns.for_each_run([&](int owner, Index first, Index count) {
    const View target = whole.column_range(first, count);
    if (self == owner) {
      const View run = columns.read(first, count);
      self == root ? copy_on_host(run, target) : job.comm().send(run, root);
    } else if (self == root) {
      job.comm().receive(target, owner);
    }
  });
}

}  // namespace basalt::core::mpi
