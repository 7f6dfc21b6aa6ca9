// How the pass over slots tells the pass over placed meshlets which of them it has in hand, so that the second costs
// what is in view and not what is in the scene.
//
// An ordered list needs a workgroup for each block, so blocks with work are stamped and the rest leave at once. An
// unordered one takes a list of tasks, each a short run of numbers, which keeps its workgroups full.
#include "block.glsl"

/// A task is a word: its first number, and above that its length, at most a run.
const uint task_length_shift = 25;

/// An unordered list has no use for group sums, so their memory counts each bin's items, and after those the tasks.
#define task_count pass.group_sums.at[bin_count]
#define task_at(index) pass.in_hand.at[index]

// Below, a lane's numbers are its slot's: the first, and the one after the last.

void stamp_blocks(uvec2 numbers) {
    for (uint block = numbers.x / block_size; block * block_size < numbers.y; ++block)
        pass.in_hand.at[block] = pass.stamp;
}

/// Writes a share of the tasks from the place `runs.x`, for the runs from `runs.y` up to `runs.z`.
void write_tasks(uvec3 runs, uvec2 all_numbers, uint first, uint stride) {
    for (uint i = first; i < runs.z - runs.y; i += stride) {
        uvec2 own = clamp(uvec2(runs.y + i, runs.y + i + 1) * numbers_per_task, all_numbers.x, all_numbers.y);
        task_at(runs.x + i) = own.y - own.x << task_length_shift | own.x;
    }
}

/// Tasks are aligned runs, so small instances share them. They are cut to the subgroup's own numbers, so that none is
/// in two subgroups' tasks.
void add_tasks(uvec2 numbers) {
    bool has_any = numbers.x < numbers.y;
    uvec2 all_numbers = uvec2(subgroupMin(has_any ? numbers.x : none), subgroupMax(has_any ? numbers.y : 0));
    uint end_run = has_any ? (numbers.y + numbers_per_task - 1) / numbers_per_task : 0;
    uint first_run = min(max(numbers.x / numbers_per_task, subgroupExclusiveMax(end_run)), end_run);

    uint total = subgroupAdd(end_run - first_run);
    uint first_task = gl_SubgroupInvocationID == 0 && total > 0 ? atomicAdd(task_count, total) : 0;
    uint task = subgroupBroadcast(first_task, 0) + subgroupExclusiveAdd(end_run - first_run);

    // A lane writes a few tasks itself. For a huge mesh's, the subgroup helps.
    bool has_many = end_run - first_run > gl_SubgroupSize;
    if (!has_many) write_tasks(uvec3(task, first_run, end_run), all_numbers, 0, 1);
    for (uvec4 waiting = subgroupBallot(has_many); waiting != uvec4(0); waiting = subgroupBallot(has_many)) {
        uint lane = subgroupBallotFindLSB(waiting);
        write_tasks(subgroupBroadcast(uvec3(task, first_run, end_run), lane), all_numbers, gl_SubgroupInvocationID,
                    gl_SubgroupSize);
        has_many = has_many && lane != gl_SubgroupInvocationID;
    }
}

/// The whole workgroup calls it. A lane with nothing in hand gives no numbers.
void hand_on(uvec2 numbers) {
    numbers = min(numbers, setup.placed_meshlet_limit);
    if (is_ordered) {
        if (numbers.x < numbers.y) stamp_blocks(numbers);
    } else {
        add_tasks(numbers);
    }
}

bool block_is_stamped() {
    return pass.in_hand.at[block_index()] == pass.stamp;
}

/// The number that an item of the list of tasks stands for, or `none`.
uint number_of_item(uint item, uint tasks) {
    uint task = item / numbers_per_task < tasks ? task_at(item / numbers_per_task) : 0;
    uint in_task = item % numbers_per_task;
    return in_task < task >> task_length_shift ? (task & max_placed_meshlets - 1) + in_task : none;
}
