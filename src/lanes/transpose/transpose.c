/* Checks the arguments of a transpose, and plans it for a kernel. */
#include <lanes/transpose.h>

#include "plan.h"

#include <lanes/buffer.h>

static bool is_valid(lanes_format format, size_t records, size_t members) {
    if (format.scalar_size != sizeof(double) && format.scalar_size != sizeof(float))
        return false;
    switch (format.order) {
    case LANES_AOS: return format.stride >= members;
    case LANES_SOA: return format.stride >= records;
    case LANES_PAGED: return format.stride >= 1;
    }
    return false;
}

/* a * b + c, or SIZE_MAX if that overflows. */
static size_t saturating_mul_add(size_t a, size_t b, size_t c) {
    size_t result;
    bool overflows =
        __builtin_mul_overflow(a, b, &result) || __builtin_add_overflow(result, c, &result);
    return overflows ? SIZE_MAX : result;
}

static size_t extent(lanes_format format, size_t records, size_t members) {
    if (records == 0 || members == 0)
        return 0;
    if (format.order == LANES_AOS)
        return saturating_mul_add(records - 1, format.stride, members);
    if (format.order == LANES_SOA)
        return saturating_mul_add(members - 1, format.stride, records);
    size_t padded = saturating_mul_add(divide_up(records, format.stride), format.stride, 0);
    return saturating_mul_add(padded, members, 0);
}

lanes_status lanes_format_size(lanes_format format, size_t records, size_t members, size_t *bytes) {
    if (!bytes || !is_valid(format, records, members))
        return LANES_ERROR_ARGUMENT;
    size_t size = saturating_mul_add(extent(format, records, members), format.scalar_size, 0);
    if (size > PTRDIFF_MAX)
        return LANES_ERROR_OVERFLOW;
    *bytes = size;
    return LANES_OK;
}

static addressing addressing_of(lanes_format format, size_t members) {
    if (format.order == LANES_AOS)
        return (addressing){UNPAGED, 0, format.stride, 1};
    if (format.order == LANES_SOA)
        return (addressing){UNPAGED, 0, 1, format.stride};
    if (format.stride == 1 || members == 1)
        return (addressing){UNPAGED, 0, members, 1};
    return (addressing){format.stride, format.stride * members, 1, format.stride};
}

transpose_job lanes_transpose_job(void *to, lanes_format to_format, const void *from,
                                  lanes_format from_format, size_t records, size_t members) {
    size_t page = to_format.order == LANES_PAGED ? to_format.stride : 1;
    return (transpose_job){
        .to = to,
        .from = from,
        .to_layout = addressing_of(to_format, members),
        .from_layout = addressing_of(from_format, members),
        .from_doubles = from_format.scalar_size == sizeof(double),
        .records = records,
        .members = members,
        .spare = (page - records % page) % page,
    };
}

static fast_divisor divisor_of(size_t d) {
    return (fast_divisor){(unsigned)d, (unsigned)divide_up((size_t)1 << 31, d)};
}

/* A GPU's memory is written in sectors of 32 bytes: this many floats. */
enum { SECTOR = 8, WARP = 32 };

static size_t round_up(size_t n, size_t unit) {
    return divide_up(n, unit) * unit;
}

/* A tile has a slice of records for each pass, and a team a group for each element of a slice. The
 * slice of wide records is still whole sectors, if it can be. */
static size_t choose_slice(const transpose_job *job, size_t members, size_t passes) {
    enum { USUAL_GROUPS = 256 };
    size_t pitch = members | 1;
    size_t most = MOST_GROUPS / (members < WARP ? pitch : round_up(pitch, passes));
    size_t slice = members < WARP ? WARP : smaller(most, SECTOR) / 4 * 4;
    slice = in_whole_pages(in_whole_pages(slice, job->from_layout, most), job->to_layout, most);
    return slice * larger(USUAL_GROUPS / (slice * members), 1);
}

/* A pass is a slice, unless that would cut columns shorter than a warp, or cut pages that the tile
 * holds whole. It then has all the records of the tile, and only some members. */
static tile_order order_of(addressing layout, const tiled_job *plan, size_t slice) {
    enum { MOST_RECORDS = MOST_GROUPS * BYTES_PER_GROUP / sizeof(float) }; /* in a tile */
    bool columns = layout.record_stride == 1;
    bool by_slices = !columns || slice % layout.page == 0 || slice > WARP ||
                     (slice == WARP && plan->tile_records % layout.page != 0);
    size_t records = by_slices ? slice : plan->tile_records;
    size_t members = divide_up(plan->tile_members, records / slice);
    bool whole_pages = records % layout.page == 0;
    size_t run = whole_pages ? layout.page : records;
    size_t span = whole_pages ? plan->job.members : layout.record_stride;
    return (tile_order){
        .run = divisor_of(columns ? run : 1),
        .members = divisor_of(members),
        .records = (unsigned)records,
        .record_step = by_slices ? (unsigned)slice : 0,
        .member_step = by_slices ? 0 : (unsigned)members,
        .page = divisor_of(smaller(layout.page, MOST_RECORDS)),
        .split_pages = !whole_pages && layout.page != UNPAGED,
        .record_span = span,
        .pass_stride = by_slices ? slice * span : members * layout.member_stride,
    };
}

lanes_status lanes_transpose_by_tiles(lanes_target target, const transpose_job *job,
                                      size_t scalar_size, lanes_stream stream) {
    /* Writing part of a sector is slow, so records stay whole while a tile can hold them. It must
     * fit the 64 kB of shared memory that every device has. */
    enum { MOST_MEMBERS = 248 };
    size_t across = divide_up(job->members, MOST_MEMBERS);
    size_t members = smaller(round_up(divide_up(job->members, across), SECTOR), job->members);
    size_t passes = BYTES_PER_GROUP / scalar_size, slice = choose_slice(job, members, passes);
    size_t tiles = divide_up(job->records, slice * passes) * across;
    if (tiles > INT32_MAX)
        return LANES_ERROR_OVERFLOW;

    tiled_job plan = {
        .job = *job,
        .tile_records = (unsigned)(slice * passes),
        .tile_members = (unsigned)members,
        .tiles_across = (unsigned)across,
    };
    plan.to_order = order_of(job->to_layout, &plan, slice);
    plan.from_order = order_of(job->from_layout, &plan, slice);
    lanes_config config = {
        .target = target,
        .teams = (unsigned)tiles,
        .groups = (unsigned)larger(pass_size(plan.to_order), pass_size(plan.from_order)),
        .scratch_slots = plan.tile_records * (members | 1),
        .stream = stream,
    };
    bool doubles = scalar_size == sizeof(double);
    return lanes_launch(doubles ? &lanes_transpose_tiles_f64 : &lanes_transpose_tiles_f32, &config,
                        &plan, sizeof plan);
}

/* Whether most records of a page fall in whole vectors, even if the other's pages cut it up. */
static bool suits(addressing layout, addressing other, unsigned width) {
    return layout.page % width == 0 || layout.page >= (other.page == UNPAGED ? 1 : 16) * width;
}

lanes_status lanes_transpose_by_vectors(lanes_target target, const transpose_job *job,
                                        size_t scalar_size, bool streamed) {
    const lanes_kernel *kernel =
        scalar_size == sizeof(double) ? &lanes_transpose_vectors_f64 : &lanes_transpose_vectors_f32;
    /* Narrow pages go faster in narrower vectors, and a CPU has all the targets before its own. */
    while (!kernel->variant[target] ||
           !suits(job->to_layout, job->from_layout, kernel->variant[target]->width) ||
           !suits(job->from_layout, job->to_layout, kernel->variant[target]->width))
        target--;

    /* Without memory for the stages, it is only slower. */
    lanes_buffer stages = {0};
    if (streamed)
        (void)lanes_buffer_allocate(&stages, LANES_HOST, STAGING_BYTES, 0);
    lanes_config config = {.target = target, .teams = 1, .scratch = stages.data};
    lanes_status status = lanes_launch(kernel, &config, job, sizeof *job);
    lanes_buffer_free(&stages);
    return status;
}

static lanes_status check_array(const void *data, lanes_format format, size_t records,
                                size_t members, size_t *size) {
    lanes_status status = lanes_format_size(format, records, members, size);
    if (status != LANES_OK || *size == 0)
        return status;
    if (!data)
        return LANES_ERROR_ARGUMENT;
    return (uintptr_t)data % format.scalar_size ? LANES_ERROR_ALIGNMENT : LANES_OK;
}

lanes_status lanes_transpose(lanes_target target, void *to, lanes_format to_format,
                             const void *from, lanes_format from_format, size_t records,
                             size_t members, lanes_stream stream) {
    if (target != LANES_CUDA && !lanes_target_is_usable(target))
        return LANES_ERROR_TARGET;
    size_t size;
    lanes_status status = check_array(to, to_format, records, members, &size);
    if (status == LANES_OK)
        status = check_array(from, from_format, records, members, &size);
    if (status != LANES_OK || size == 0)
        return status;
    if (to == from)
        return LANES_ERROR_ARGUMENT;

    transpose_job job = lanes_transpose_job(to, to_format, from, from_format, records, members);
    if (target == LANES_CUDA)
        return lanes_transpose_by_tiles(target, &job, to_format.scalar_size, stream);
    enum { STREAMING_BYTES = 4 << 20 }; /* too large a result for the caches */
    bool streamed = records * members >= STREAMING_BYTES / to_format.scalar_size;
    return lanes_transpose_by_vectors(target, &job, to_format.scalar_size, streamed);
}
