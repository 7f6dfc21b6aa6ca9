// Tests the meshlets of the instances that a phase has in hand, and lists those that it draws, as records. A lane a
// placed meshlet, so that a huge mesh is no long task and a tiny one no idle workgroup.
#version 460

#include "bins.glsl"
#include "in_hand.glsl"
#include "occlusion.glsl"
#include "states.glsl"
#include "tallies.glsl"

/// A placed meshlet that this phase lists, or else the bin `none`.
struct Choice {
    uint bin;
    Record record;
};

const Choice nothing = Choice(none, Record(0, 0, 0, 0));

Choice choice_of(uint number, uint owner) {
    Record record = record_of(number, slot_of(owner), KeptInstances(setup.kept_instances), Meshlets(setup.meshlets));
    return Choice(bin_of(record.material), record);
}

const uint shows = 0;
const uint out_of_view = 1;
const uint hidden = 2;

uint verdict_on(Record record) {
    if (level < level_full) return shows;
    ClipBox box = clip_box(KeptInstances(setup.kept_instances).at[record.slot].relative_from_mesh,
                           setup.meshlets.at[record.meshlet].bounds_min, setup.meshlets.at[record.meshlet].bounds_max);
    if (outside_frustum(box)) return out_of_view;
    if (phase == phase_one) return shows;
    Footprint footprint = footprint_of(box);
    return covers_no_sample(footprint) || occluded(footprint) ? hidden : shows;
}

/// Decides a placed meshlet, and leaves the decision in its owner's bits.
Choice choose(uint number) {
    if (number >= numbered_meshlets()) return nothing;
    uint owner = setup.owners.at[number];
    uint state = setup.slot_states.at[slot_of(owner)];
    if (!is_in_hand(state) || has(state, slot_listed_whole)) return nothing;

    Choice choice = choice_of(number, owner);
    bool is_hidden;
    bool is_listed;
    if (phase == phase_one) {
        is_hidden = has(state, slot_visible) && has(owner, meshlet_hidden);
        is_listed = !is_hidden && occludes(choice.bin) && verdict_on(choice.record) == shows;
    } else {
        uint verdict = verdict_on(choice.record);
        is_hidden = verdict == hidden;
        is_listed = verdict == shows && !(has(state, slot_kept) && has(owner, meshlet_listed));
    }
    uint new_owner = slot_of(owner) | (is_hidden ? meshlet_hidden : 0) | (is_listed ? meshlet_listed : 0);
    if (new_owner != owner) setup.owners.at[number] = new_owner;
    return is_listed ? choice : nothing;
}

/// What `choose` decided in the first dispatch.
Choice recall(uint number) {
    if (number >= numbered_meshlets()) return nothing;
    uint owner = setup.owners.at[number];
    bool is_listed = has(owner, meshlet_listed) && is_in_hand(setup.slot_states.at[slot_of(owner)]);
    return is_listed ? choice_of(number, owner) : nothing;
}

/// The whole workgroup calls it.
void write(Choice choice) {
    uint triangles = choice.bin == none ? 0 : triangle_count(setup.meshlets.at[choice.record.meshlet]);
    Range place = place_items(one_item(choice.bin));
    if (place.count > 0) {
        setup.list.at[place.first] = choice.record;
    } else if (choice.bin != none) {
        tally_overflowed(choice.record.slot);
        triangles = 0;
    }
    // Packed triangles are counted when they are packed, since some are filtered out and some may have no room.
    if (output_form != output_packed_indices) tally_drawn(starts_instance(choice.record.slot, triangles), triangles);
}

void sum_block() {
    if (block_is_stamped()) {
        sum_items(choose(item_index()).bin);
    } else if (lane_in_block() < bin_count) {
        publish_block_sum(lane_in_block(), 0);
    }
}

/// Moves what the pass over slots counted into the frame's result.
void carry_over_early_counts() {
#define CARRY(count) atomicAdd(frame_result.count, atomicExchange(setup.early_result.at[0].count, 0))
    uint lane = lane_in_block();
    if (lane < bin_count) CARRY(phases[phase].bins[lane].count);
    if (lane != 0) return;
    CARRY(phases[phase].instances_drawn);
    CARRY(phases[phase].triangles_drawn);
    CARRY(instances_overflowed);
}

void run_tasks() {
    // The last workgroup is the likeliest to have no tasks.
    if (block_index() == workgroup_count() - 1) carry_over_early_counts();
    uint tasks = task_count;
    for (uint block = block_index(); block * block_size < tasks * numbers_per_task; block += workgroup_count()) {
        write(choose(number_of_item(block * block_size + lane_in_block(), tasks)));
    }
}

void main() {
    if (!writes) {
        sum_block();
        return;
    }
    write_bin_starts();
    if (!is_ordered) {
        run_tasks();
    } else if (bins_in_block() != 0) {
        write(recall(item_index()));
    }
}
