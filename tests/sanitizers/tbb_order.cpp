// Tells the thread sanitizer of the order that TBB's library gives to tasks. That library is not instrumented, so every
// hand-over would look like a race. Only what TBB promises is told: tasks that may run at once stay unordered.
//
// The linker sends our calls of each function here (--wrap), and leaves the library's own calls alone.
#include <sanitizer/tsan_interface.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>

#include <atomic>
#include <new>

namespace cullis::testing {

namespace d1 = tbb::detail::d1;
namespace r1 = tbb::detail::r1;
using Context = d1::task_group_context;

// clang-format off
// NOLINTBEGIN(misc-use-internal-linkage): the linker finds them by their labels
#define WRAP(symbol, Result, name, ...)                     \
    Result real_##name(__VA_ARGS__) asm("__real_" #symbol); \
    Result name(__VA_ARGS__) asm("__wrap_" #symbol)

WRAP(_ZN3tbb6detail2r15spawnERNS0_2d14taskERNS2_18task_group_contextE, void, spawn, d1::task& task, Context& context);
WRAP(_ZN3tbb6detail2r116execute_and_waitERNS0_2d14taskERNS2_18task_group_contextERNS2_12wait_contextES6_, void, execute_and_wait, d1::task& task, Context& context, d1::wait_context& wait, Context& waiting);
WRAP(_ZN3tbb6detail2r18allocateERPNS0_2d117small_object_poolEm, void*, allocate_root, d1::small_object_pool*& pool, size_t size);
WRAP(_ZN3tbb6detail2r18allocateERPNS0_2d117small_object_poolEmRKNS2_14execution_dataE, void*, allocate, d1::small_object_pool*& pool, size_t size, const d1::execution_data& data);
WRAP(_ZN3tbb6detail2r110deallocateERNS0_2d117small_object_poolEPvmRKNS2_14execution_dataE, void, deallocate, d1::small_object_pool& pool, void* memory, size_t size, const d1::execution_data& data);
WRAP(_ZN3tbb6detail2r117parallel_pipelineERNS0_2d118task_group_contextEmRKNS2_11filter_nodeE, void, parallel_pipeline, Context& context, size_t tokens, const d1::filter_node& filters);
WRAP(_ZN3tbb6detail2r116set_end_of_inputERNS0_2d111base_filterE, void, set_end_of_input, d1::base_filter& filter);
// NOLINTEND(misc-use-internal-linkage)
// clang-format on

namespace {

constexpr std::align_val_t task_alignment{d1::task_alignment};

/// Runs a task after all that came before its spawning. It is itself read before that is known.
class Spawned final : public d1::task {
public:
    explicit Spawned(d1::task& inner) : inner_(inner) {}

    [[clang::no_sanitize("thread")]] d1::task* execute(d1::execution_data& data) override {
        __tsan_acquire(this);
        return ended(inner_.execute(data));
    }
    [[clang::no_sanitize("thread")]] d1::task* cancel(d1::execution_data& data) override {
        __tsan_acquire(this);
        return ended(inner_.cancel(data));
    }

private:
    d1::task* ended(d1::task* next) {
        delete this;
        return next;
    }

    d1::task& inner_;
};

/// Addresses that stand for a pipeline's events.
struct Pipeline {
    char started;
    char item_left;
    char stage_ended;
};

/// Orders an item's stages, and a serial stage's items. Items must be pointers.
class Stage final : public d1::base_filter {
public:
    Stage(d1::base_filter& inner, Pipeline& pipeline)
        : base_filter((inner.is_serial() ? filter_is_serial : 0) | (inner.is_ordered() ? 0 : filter_is_out_of_order) |
                      (inner.object_may_be_null() ? filter_may_emit_null : 0)),
          inner_(inner),
          pipeline_(pipeline) {}
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    [[clang::no_sanitize("thread")]] ~Stage() override {
        __tsan_acquire(&pipeline_.stage_ended);
        inner_.~base_filter();
        r1::deallocate_memory(&inner_);
    }

    [[clang::no_sanitize("thread")]] void* operator()(void* item) override {
        __tsan_acquire(&pipeline_.started);
        // An item enters only once there is room for it.
        __tsan_acquire(item ? item : &pipeline_.item_left);
        if (is_serial()) __tsan_acquire(this);
        running = this;
        try {
            item = inner_(item);
        } catch (...) {
            end();
            throw;
        }
        __tsan_release(item ? item : &pipeline_.item_left);
        end();
        return item;
    }

    static inline thread_local Stage* running;

private:
    void end() {
        __tsan_release(this);
        __tsan_release(&pipeline_.stage_ended);
    }

    d1::base_filter& inner_;
    Pipeline& pipeline_;
};

/// A copy of a tree of filters, which makes each inside a Stage.
class StageNode final : public d1::filter_node {
public:
    // NOLINTNEXTLINE(misc-no-recursion)
    StageNode(const d1::filter_node& inner, Pipeline& pipeline) : inner_(inner), pipeline_(pipeline) {
        if (inner.left) left = new (r1::allocate_memory(sizeof(StageNode))) StageNode(*inner.left, pipeline);
        if (inner.right) right = new (r1::allocate_memory(sizeof(StageNode))) StageNode(*inner.right, pipeline);
    }

    d1::base_filter* create_filter() const override {
        auto* stage = new (r1::allocate_memory(sizeof(Stage))) Stage(*inner_.create_filter(), pipeline_);
        __tsan_release(&pipeline_.started);
        return stage;
    }

private:
    const d1::filter_node& inner_;
    Pipeline& pipeline_;
};

}  // namespace

void spawn(d1::task& task, Context& context) {
    auto* spawned = new Spawned(task);
    __tsan_release(spawned);
    real_spawn(*spawned, context);
}

void execute_and_wait(d1::task& task, Context& context, d1::wait_context& wait, Context& waiting) {
    // The last task to end lowers this count, in a header of TBB's, and so in the sanitizer's sight.
    const auto acquire_count = [&] { __tsan_acquire(reinterpret_cast<uint64_t*>(&wait) + 1); };
    static_assert(sizeof(wait) == 2 * sizeof(uint64_t));
    try {
        real_execute_and_wait(task, context, wait, waiting);
    } catch (...) {
        acquire_count();
        throw;
    }
    acquire_count();
}

// TBB's pools would hand a task's memory to another thread unseen.

void* allocate_root(d1::small_object_pool*& pool, size_t size) {
    static struct : d1::small_object_pool {
    } no_pool;
    pool = &no_pool;
    return operator new(size, task_alignment);
}

void* allocate(d1::small_object_pool*& pool, size_t size, const d1::execution_data& /*data*/) {
    return allocate_root(pool, size);
}

void deallocate(d1::small_object_pool& /*pool*/, void* memory, size_t /*size*/, const d1::execution_data& /*data*/) {
    operator delete(memory, task_alignment);
}

void parallel_pipeline(Context& context, size_t tokens, const d1::filter_node& filters) {
    Pipeline pipeline{};
    real_parallel_pipeline(context, tokens, StageNode(filters, pipeline));
}

void set_end_of_input(d1::base_filter& /*filter*/) {
    real_set_end_of_input(*Stage::running);
}

}  // namespace cullis::testing
