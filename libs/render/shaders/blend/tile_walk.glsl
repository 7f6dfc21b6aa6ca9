// Shows every lane of a workgroup each blended triangle that may touch its tile, in no fixed order, by calling the
// includer's `meet`. Nothing is listed but in shared memory, a batch at a time, so there is nothing to overflow.
//
// The whole workgroup calls each of these functions, but for `words_from`.
#include "tile_triangle.glsl"

void meet(TileTriangle triangle);

const uint tile_lanes = shade_tile_width * shade_tile_height;

shared uint shared_count;

void reset_count() {
    barrier();
    if (gl_LocalInvocationIndex == 0) shared_count = 0;
    barrier();
}

bool any_in_tile(bool own) {
    reset_count();
    if (own) atomicOr(shared_count, 1);
    barrier();
    return shared_count != 0;
}

shared uint dealt[tile_lanes];

/// Takes set bits out of the lanes' words, and deals each, as `first_item` plus its place, to `lanes_each` lanes. A
/// lane that is left over gets `none`. Tells whether any bits remain.
bool deal(inout uint bits, uint first_item, const uint lanes_each, out uint item) {
    const uint room = tile_lanes / lanes_each;
    reset_count();
    uint place = bits == 0 ? room : atomicAdd(shared_count, bitCount(bits));
    for (; bits != 0 && place < room; bits &= bits - 1) dealt[place++] = first_item + findLSB(bits);
    barrier();
    uint own = gl_LocalInvocationIndex / lanes_each;
    item = own < shared_count ? dealt[own] : none;
    return shared_count > room;
}

shared TileTriangle batch[tile_lanes];

/// A lane's item is a record's place in the bin, above the bits of a triangle.
void walk_triangles(uint item) {
    uint index = item & (1u << triangle_bits) - 1;
    Drawing drawing;
    Pieces pieces;
    pieces.count = 0;
    if (item != none) {
        drawing = blended_drawing(item >> triangle_bits);
        pieces = pieces_of(drawing, index);
    }

    // The count's low half is the batch's size, and its high half the lanes that have another piece.
    const uint another_piece = 1u << 16;
    ivec2 pixel = ivec2(gl_LocalInvocationID.xy);
    uint own_reach = reach_of(Rectangle(pixel, pixel + 1));
    uint piece = 0;
    uint count;
    do {
        reset_count();
        ScreenTriangle triangle;
        TileTriangle entered;
        if (piece < pieces.count && set_up(drawing, index, pieces, piece, triangle) && enter_tile(triangle, entered)) {
            batch[atomicAdd(shared_count, 1) % another_piece] = entered;
        }
        if (++piece < pieces.count) atomicAdd(shared_count, another_piece);
        barrier();
        count = shared_count;
        for (uint i = 0; i < count % another_piece; ++i) {
            if ((batch[i].reach & own_reach) == own_reach) meet(batch[i]);
        }
    } while (count >= another_piece);
}

/// Each lane of a record's takes one word of its mask.
void walk_records(uint record) {
    uint word = record * mask_words + gl_LocalInvocationIndex % mask_words;
    uint triangles = record == none ? 0 : frame.blending.triangle_masks.at[word];
    bool has_more;
    do {
        uint item;
        has_more = deal(triangles, 32 * word, 1, item);
        walk_triangles(item);
    } while (has_more);
}

/// Where a lane is among its words of the strips, which are `tile_lanes` apart.
struct Words {
    uint word;
    /// Those of that word that may touch the tile, and are not yet dealt.
    uint records;
};

/// Passes over empty words. It has no records only if the lane has none left.
Words words_from(uint word) {
    uvec2 strips = gl_WorkGroupID.xy / frame.blending.tiles_per_strip + uvec2(0, frame.blending.strip_counts.x);
    for (uint count = blended_records().count; 32 * word < count; word += tile_lanes) {
        uint records = strip_word(strips.x, word) & strip_word(strips.y, word);
        if (records != 0) return Words(word, records);
    }
    return Words(word, 0);
}

void walk_tile(Words first) {
    // A lane goes on to its next word as soon as it has dealt the last, so sparse words still fill the batches.
    Words own = first;
    do {
        uint record;
        deal(own.records, 32 * own.word, mask_words, record);
        walk_records(record);
        if (own.records == 0) own = words_from(own.word + tile_lanes);
    } while (any_in_tile(own.records != 0));
}
