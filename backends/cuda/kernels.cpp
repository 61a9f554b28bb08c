// The kernels of one GPU: cuBLAS, and our own.
//
// A task starts on a stream of raised priority, where its short kernels slip in between other
// tasks' large products. Its own large products then follow on the worker's ordinary stream.
#include "backends/cuda/kernels.hpp"

#include "backends/cuda/check.hpp"
#include "backends/cuda/int8/product.hpp"
#include "backends/cuda/int8/speed.hpp"
#include "backends/cuda/kernels/norms.hpp"
#include "backends/cuda/queue.hpp"
#include "backends/cuda/split_product.hpp"
#include "codelets/kernels/blas_form.hpp"
#include "runtime/sched/task.hpp"

namespace basalt::core {
namespace gpu {
namespace {

// Calls visit(one, gemm, gemv, herk, hemm) with cuBLAS's scalar type and routines.
template <class Visit>
cublasStatus_t with_cublas(Precision precision, Visit visit) {
  switch (precision) {
    case Precision::s:
      return visit(1.0F, cublasSgemm, cublasSgemv, cublasSsyrk, cublasSsymm);
    case Precision::d:
      return visit(1.0, cublasDgemm, cublasDgemv, cublasDsyrk, cublasDsymm);
    case Precision::c:
      return visit(cuComplex{1, 0}, cublasCgemm, cublasCgemv, cublasCherk, cublasChemm);
    default:
      return visit(cuDoubleComplex{1, 0}, cublasZgemm, cublasZgemv, cublasZherk, cublasZhemm);
  }
}

cublasOperation_t cublas_op(Op op) {
  if (op == Op::none) return CUBLAS_OP_N;
  return op == Op::transpose ? CUBLAS_OP_T : CUBLAS_OP_C;
}

cublasFillMode_t cublas_fill(Uplo uplo) {
  return uplo == Uplo::lower ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER;
}

class GpuKernels final : public Kernels {
 public:
  GpuKernels(Precision precision, int gpu, const Worker* worker)
      : Kernels(precision), gpu_(gpu), worker_(worker) {
    if (worker == nullptr) {
      queue_ = borrow_queue(gpu, shared_slot, Queue::Priority::raised);
      return;
    }
    queue_ = borrow_queue(gpu, worker->slot,
                          is_urgent() ? Queue::Priority::highest : Queue::Priority::raised);
    worker->mark(queue_->stream());
  }

  GpuKernels(const GpuKernels&) = delete;
  GpuKernels& operator=(const GpuKernels&) = delete;

  ~GpuKernels() override {
    // After a failure, nothing may still be running when the memory is given back.
    if (!finished_) tolerate(cudaStreamSynchronize(queue_->stream()));
  }

  void multiply_add(Sign sign, const View& left, const View& right, const View& result) override {
    const Product product = Product::of(left, right, result);
    if (tries_int8({result.rows, result.cols, left.cols})) {
      // The worker's last task may still be using the workspace.
      if (worker_ != nullptr && !in_bulk_) queue_->wait_for(worker_stream());
      return multiply_add_int8(target(), *int8_, sign, product,
                               [&](const Product& part) { multiply_natively(sign, part); });
    }
    if (splits_ && is_worth_splitting(gpu_, left, result))
      return multiply_add_split(*queue_, precision_, sign, left, right, result);
    multiply_natively(sign, product);
  }

  void rank_update(Sign sign, const View& a, const View& c) override {
    const RankUpdate form = RankUpdate::of(a, c, is_complex(precision_));
    check(with_cublas(
              precision_,
              [&]<class T>(T /*one*/, auto /*gemm*/, auto /*gemv*/, auto herk, auto /*hemm*/) {
                using R =
                    std::conditional_t<std::is_same_v<T, float> || std::is_same_v<T, cuComplex>,
                                       float, double>;
                const R alpha = sign == Sign::plus ? 1 : -1;
                const R one = 1;
                return herk(queue_->blas(), cublas_fill(form.uplo), cublas_op(form.op),
                            narrow(c.rows), narrow(a.cols), &alpha, data<T>(a),
                            leading_dimension(a), &one, data<T>(c), leading_dimension(c));
              }),
          "cuBLAS's rank update");
  }

  void subtract_hermitian_product(const View& a, const View& b, const View& c) override {
    const Uplo uplo = stored_triangle(a, is_complex(precision_));
    check(with_cublas(precision_,
                      [&]<class T>(T one, auto /*gemm*/, auto /*gemv*/, auto /*herk*/, auto hemm) {
                        const T minus_one{-1};
                        return hemm(queue_->blas(), CUBLAS_SIDE_LEFT, cublas_fill(uplo),
                                    narrow(c.rows), narrow(c.cols), &minus_one, data<T>(a),
                                    leading_dimension(a), data<T>(b), leading_dimension(b), &one,
                                    data<T>(c), leading_dimension(c));
                      }),
          "cuBLAS's Hermitian product");
  }

  [[nodiscard]] Index leaf_order() const override { return 128; }
  [[nodiscard]] Index largest_solve(Index columns) const override {
    return columns == 1 ? vector_solve_order(target()) : gpu::largest_solve(target(), columns);
  }
  [[nodiscard]] Index largest_triangle() const override { return gpu::largest_triangle(target()); }
  void solve(const Triangle<View>& t, const View& b) override {
    if (!solve_narrow(target(), t, b, queue_->mailbox()))
      solve_triangle(target(), t, b, queue_->mailbox());
  }
  void multiply(Sign sign, const Triangle<View>& t, const View& b) override {
    multiply_triangle(target(), sign, t, b, queue_->mailbox());
  }
  void invert(const Triangle<View>& t) override { invert_triangle(target(), t, queue_->mailbox()); }
  void cholesky(const View& a, Info* info) override {
    gpu::cholesky(target(), a, info, queue_->mailbox());
  }
  void lauum(const View& l) override { gpu::lauum(target(), l, queue_->mailbox()); }

  void factor_columns(const TileView& panel, const Swaps& swaps, Info* info) override {
    const Index first = swaps.first - panel.row;
    const Swaps leaf{swaps.pivots, queue_->leaf_moves(), swaps.first, swaps.count};
    factor_leaf(target(), queue_->strip(panel.block(first, first)), panel.rows - first, leaf,
                queue_->mailbox(), info);
    exchange_rows(panel, leaf, Direction::forward);
  }
  [[nodiscard]] Index leaf_width(Index rows) const override {
    return panel_leaf_width(target(), rows);
  }
  [[nodiscard]] bool swaps_across_panel() const override { return true; }

  void list_moves(const Swaps& swaps) override {
    for (Index done = 0; done < swaps.count; done += Swaps::batch) {
      gpu::list_moves(target(), swaps.range(done, Swaps::batch));
    }
  }

  void exchange_rows(const TileView& a, SwapList steps, Direction direction) override {
    std::vector<Swaps> batches;
    steps.for_each(Direction::forward, [&](const Swaps& swaps) {
      for (Index done = 0; done < swaps.count; done += Swaps::batch)
        batches.push_back(swaps.range(done, Swaps::batch));
    });
    if (direction == Direction::backward) std::reverse(batches.begin(), batches.end());
    for (Index left = 0, width = 0; left < a.cols; left += width) {
      width = joined_columns(a.column_range(left));
      const Strip strip = queue_->strip(a.column_range(left, width));
      if (a.transposed && width >= 512) {
        for (const Swaps& batch : batches) exchange_runs(target(), strip, width, batch, direction);
      } else {
        gpu::exchange_rows(target(), strip, a.column_range(left, width), batches, direction);
      }
    }
  }

  void reflect_columns(const TileView& a, const View& tau) override {
    gpu::reflect_columns(target(), queue_->strip(a), a, tau,
                         queue_->scratch(reflector_scratch_bytes), queue_->mailbox());
  }
  void factor_with_signs(const View& a) override { gpu::factor_with_signs(target(), a); }

  void copy(const View& from, const View& to, Band band) override {
    copy_entries(target(), from, to, band);
  }
  void fill(const View& a, Band band, int value) override {
    fill_entries(target(), a, band, value);
  }
  void scale(const View& a, Complex<double> factor) override { scale_entries(target(), a, factor); }
  void mix_rows(const MixOperands<View>& operands, const std::vector<RowMix>& rows) override {
    auto* pinned = reinterpret_cast<RowMix*>(queue_->stage(rows.size() * sizeof(RowMix)));
    std::ranges::copy(rows, pinned);
    gpu::mix_rows(target(), operands, pinned, std::ssize(rows));
  }
  void check_finite(const View& a, Info* info) override { gpu::check_finite(target(), a, info); }
  void reduce_rows(const RowReduction& reduction) override {
    gpu::reduce_rows(target(), reduction);
  }
  void copy_scaled(const ScaledCopy& copy) override { gpu::copy_scaled(target(), copy); }
  void measure_columns(const View& a, Band band, ColumnNorms* sizes) override {
    gpu::measure_columns(target(), a, band, sizes);
  }

  Solved solve_together(const SmallProblems& problems) override {
    solve_batch(target(), problems);
    return Solved::all;
  }

  // Kernels make these copies, since the copy engines may have long queues.
  void wait() override { check(cudaStreamSynchronize(queue_->stream()), "a GPU kernel"); }
  void download(const View& from, void* to) override {
    std::byte* pinned = queue_->stage(bytes_in(from));
    Kernels::download(from, pinned);
    wait();
    std::memcpy(to, pinned, bytes_in(from));
  }
  void upload(const void* from, const View& to) override {
    Kernels::upload(std::memcpy(queue_->stage(bytes_in(to)), from, bytes_in(to)), to);
  }

  void allow_split_products() override { may_split_ = true; }

  [[nodiscard]] bool has_int8() const override { return has_int8_products(gpu_); }
  Int8Speed measure_int8_speed() override { return gpu::measure_int8_speed(*queue_, gpu_); }
  [[nodiscard]] bool tries_int8(ProductShape shape) const override {
    return int8_ != nullptr && int8_->pays(precision_, shape);
  }

  void begin_bulk() override {
    splits_ = may_split_;
    if (worker_ == nullptr || is_urgent() || in_bulk_) return;
    leave_own_stream();
    queue_ = borrow_queue(gpu_, worker_->slot, Queue::Priority::borrowed);
    queue_->attach(worker_stream());
    in_bulk_ = true;
    worker_->mark(worker_stream());
  }

  void finish() override {
    if (worker_ == nullptr) {
      wait();
    } else if (in_bulk_) {
      worker_->mark(worker_stream());
    } else {
      leave_own_stream();
    }
    finished_ = worker_ != nullptr;
  }

 private:
  void* room_for_notes(Index bytes) override { return queue_->notes(bytes); }
  [[nodiscard]] Target target() const { return queue_->target(precision_); }
  [[nodiscard]] bool is_urgent() const { return gpu_lanes.at(worker_->slot) == Lane::urgent; }
  [[nodiscard]] cudaStream_t worker_stream() const {
    return static_cast<cudaStream_t>(worker_->stream);
  }
  [[nodiscard]] cublasOperation_t op(const View& view) const {
    return cublas_op(blas_op(view, is_complex(precision_)));
  }

  void multiply_natively(Sign sign, const Product& product) {
    const Index done = precision_ == Precision::d
                           ? queue_->large_products().multiply_add(*queue_, sign, product)
                           : 0;
    if (done == product.c.rows) return;
    const View a = product.a.row_range(done);
    const View& b = product.b;
    const View c = product.c.row_range(done);
    check(with_cublas(
              precision_,
              [&]<class T>(T one, auto gemm, auto gemv, auto /*herk*/, auto /*hemm*/) {
                T alpha = one;
                if (sign == Sign::minus) alpha = T{-1};
                if (product.is_matrix_vector()) {
                  return gemv(queue_->blas(), op(a), narrow(a.stored().rows),
                              narrow(a.stored().cols), &alpha, data<T>(a), leading_dimension(a),
                              data<T>(b), narrow(row_step(b)), &one, data<T>(c), 1);
                }
                return gemm(queue_->blas(), op(a), op(b), narrow(c.rows), narrow(c.cols),
                            narrow(a.cols), &alpha, data<T>(a), leading_dimension(a), data<T>(b),
                            leading_dimension(b), &one, data<T>(c), leading_dimension(c));
              }),
          "cuBLAS's matrix product");
  }

  // StarPU learns of the task's end from the worker's stream.
  void leave_own_stream() {
    worker_->mark(queue_->stream());
    queue_->hand_over(worker_stream());
  }

  int gpu_;
  const Worker* worker_;
  std::shared_ptr<Queue> queue_;
  bool in_bulk_ = false;
  bool may_split_ = false;
  bool splits_ = false;
  bool finished_ = false;
};

}  // namespace

std::unique_ptr<Kernels> make_kernels(int gpu, Precision precision, const Worker* worker) {
  return std::make_unique<GpuKernels>(precision, gpu, worker);
}

}  // namespace gpu
}  // namespace basalt::core
