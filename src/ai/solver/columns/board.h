/* The gravity board for search.h. Expanding a position plays all its moves at once, one in each
 * lane, follows the replies they force, and bounds and looks up the results. The search only
 * enters positions that none of this has settled. */
#include "ai/solver/columns/bounds.h"
#include "ai/solver/columns/order.h"
#include "ai/solver/memo.h"

#define BOARD_RECALLS_AHEAD true

enum {
    WIDTH = COLUMNS_WIDTH(WORDS),
    TABLED_PLIES = 4, /* nearer the deadline, searching again is quicker than looking up */
    FAR_PLIES = 20,   /* from here, a hit saves more than a trip to main memory costs */
};

/* A position: see Positions. `moves` are its safe moves, and it has some. */
typedef struct {
    Bits mine, theirs, moves, my_threats, their_threats, key;
} Position;

typedef struct {
    Node node;
    Position at;
    bool mirrored;      /* whether a position may meet its mirror image in this search */
    int least, most;    /* the root's score lies between these */
    uint64_t same_turn; /* bit WORDS * column: the mover is to move again after that column */
    uint32_t moves[WIDTH];
    struct {
        _Alignas(64) Bits mine[WIDTH];
        Bits theirs[WIDTH], moves[WIDTH], my_threats[WIDTH], their_threats[WIDTH], key[WIDTH];
        Table *table;
    } next;
} Frame;

_Static_assert(sizeof(Frame) <= COLUMNS_FRAME_BYTES(WORDS), "a worker's space holds its frames");

ALWAYS_INLINE void board_start(Worker *worker) {
    (void)worker;
}

ALWAYS_INLINE Frame *board_frames(const Worker *worker) {
    return worker->space;
}

ALWAYS_INLINE Lanes mirror(const Columns *layout, Lanes bits) {
    const int stride = layout->height + 1;
    const Lanes column = in_every_lane((Bits){{(1ULL << stride) - 1}});
    Lanes image = bits & column;
    for (int x = 1; x < layout->width; x++) {
        bits = down(bits, stride);
        image = up(image, stride) | (bits & column);
    }
    return image;
}

/* In each column, a bit just above its marks, and the mover's marks under that: so equal keys mean
 * equal positions, or mirror images, which have equal scores. */
ALWAYS_INLINE Lanes key_of(const Columns *layout, const Positions *at, bool mirrored) {
    const Lanes key = plus(at->mine | at->theirs, load(&layout->bottom)) | at->mine;
    if (!mirrored) return key;
    const Lanes image = mirror(layout, key), difference = key ^ image;
    return choose(any(key & (difference ^ without_lowest(difference))), image, key);
}

/* For a narrow layout, the bits that the table compares are a bijection of the key. */
ALWAYS_INLINE uint64_t hash_of(const Columns *layout, Bits key) {
    if (WORDS == 1)
        return (key.words[0] << (layout->narrow ? NARROW_PAYLOAD_BITS : 0)) * HASH_FACTOR;
    return (key.words[0] ^ __builtin_bswap64(key.words[WORDS - 1] * HASH_FACTOR)) * HASH_FACTOR;
}

ALWAYS_INLINE bool is_narrow(const Columns *layout) {
    return WORDS == 1 && layout->narrow;
}

ALWAYS_INLINE Table *table_for(Worker *worker, int empty_count, int target) {
    const int plies = empty_count - (target > 0 ? target - 1 : -target);
    return plies < TABLED_PLIES || empty_count < 2 * TABLED_PLIES ? NULL
           : plies < FAR_PLIES                                    ? &worker->near
                                                                  : &worker->table;
}

ALWAYS_INLINE bool recall(const Worker *worker, const Table *table, Bits key, int target,
                          int *score) {
    const Columns *layout = worker->layout;
    const uint64_t hash = hash_of(layout, key);
    uint64_t head;
    if (is_narrow(layout)) {
        head = table_get(table, hash, NARROW_PAYLOAD_BITS);
        *score = memo_score(head, NARROW_SCORE_BITS);
    } else {
        head = table_get_wide(table, hash, WIDE_PAYLOAD_BITS, 1 + WORDS, key.words, WORDS,
                              is_contended(worker, table));
        *score = memo_score(head, WIDE_SCORE_BITS);
    }
    return memo_answers(head, *score, target);
}

ALWAYS_INLINE bool board_recall(const Worker *worker, Frame *frame, int *score) {
    return recall(worker, frame->node.table, frame->at.key, frame->node.target, score);
}

ALWAYS_INLINE void board_remember(Worker *worker, Frame *frame, int score, uint64_t nodes) {
    const Node *node = &frame->node;
    if (!node->table) return;
    const bool lower = score >= node->target;
    const bool was_empty =
        is_narrow(worker->layout)
            ? table_put(node->table, node->hash, memo_pack(score, NARROW_SCORE_BITS, lower, nodes),
                        NARROW_PAYLOAD_BITS)
            : table_put_wide(node->table, node->hash,
                             memo_pack(score, WIDE_SCORE_BITS, lower, nodes), WIDE_PAYLOAD_BITS,
                             1 + WORDS, frame->at.key.words, is_contended(worker, node->table));
    worker->filled += was_empty & (node->table->start == worker->table.start);
}

/* board_expand has judged every position that the search enters. */
ALWAYS_INLINE bool board_judge(Worker *worker, Frame *frame, int *score) {
    (void)worker, (void)frame, (void)score;
    return false;
}

/* Plays on in each of the `used` lanes while it has exactly one safe move. Returns the safe moves
 * then, and flips `same_turn` with each move played. */
ALWAYS_INLINE Lanes play_forced(const Columns *layout, Positions *at, Lanes used,
                                Lanes *same_turn) {
    for (;;) {
        const Lanes moves = safe_moves(at->playable, at->their_threats);
        const Lanes forced = used & any(moves) & ~any(without_lowest(moves));
        if (!true_lanes(forced)) return moves;
        play_where(layout, at, forced, moves);
        *same_turn ^= forced;
    }
}

ALWAYS_INLINE int board_expand(Worker *worker, Frame *frame) {
    const Columns *layout = worker->layout;
    Node *node = &frame->node;
    const Position *parent = &frame->at;
    const int target = node->target, empty_count = layout->cells - node->ply;
    Table *table = frame->next.table = table_for(worker, empty_count - 1, target);
    _Alignas(64) int64_t promises[WIDTH * WORDS], scores[VECTOR_WORDS];
    uint64_t open = 0;
    int best = LOWEST_SCORE;
    node->moves = frame->moves;
    node->count = 0;
    frame->same_turn = 0;
    for (int x = 0; x < layout->width; x += LANES) {
        const Lanes move = load(layout->columns + x * WORDS) & in_every_lane(parent->moves);
        const Lanes used = any(move);
        if (!true_lanes(used)) continue;
        Positions first = {in_every_lane(parent->mine), in_every_lane(parent->theirs),
                           .their_threats = in_every_lane(parent->their_threats)};
        play_where(layout, &first, ~(Lanes){0}, move);
        Positions at = first;
        Lanes same_turn = {0};
        const Lanes moves = play_forced(layout, &at, used, &same_turn);
        const Bounds bounds = bounds_of(layout, &at, moves);
        const Numbers least = choose_number(same_turn, bounds.least, -bounds.most);
        const Numbers most = choose_number(same_turn, bounds.most, -bounds.least);
        const unsigned enough = true_lanes(used & (Lanes)(least >= target));
        if (enough) {
            store(scores, (Lanes)least);
            return (int)scores[__builtin_ctz(enough)];
        }
        const Lanes unsettled = used & (Lanes)(most >= target);
        best = highest(most, used & ~unsettled, best);
        const unsigned lanes = true_lanes(unsettled);
        if (!lanes) continue;
        open |= (uint64_t)lanes << x * WORDS;
        frame->same_turn |= (uint64_t)true_lanes(same_turn) << x * WORDS;
        if (table) {
            store(frame->next.key + x, key_of(layout, &at, frame->mirrored));
            for (unsigned left = lanes; left; left &= left - 1) {
                uint64_t hash = hash_of(layout, frame->next.key[x + __builtin_ctz(left) / WORDS]);
                table_prefetch(table, hash, is_narrow(layout) ? 1 : 1 + WORDS);
            }
        }
        store(frame->next.mine + x, at.mine);
        store(frame->next.theirs + x, at.theirs);
        store(frame->next.moves + x, moves);
        store(frame->next.my_threats + x, at.my_threats);
        store(frame->next.their_threats + x, at.their_threats);
        store(promises + x * WORDS,
              (Lanes)promise_of(layout, &first, move, in_every_lane(parent->my_threats),
                                empty_count & 1, target > 0,
                                (Numbers)load(layout->centrality + x * WORDS)));
    }
    int count = 0;
    for (; open; open &= open - 1) {
        const int bit = __builtin_ctzll(open), x = bit / WORDS;
        const bool same_turn = frame->same_turn >> bit & 1;
        int score;
        if (table &&
            recall(worker, table, frame->next.key[x], same_turn ? target : 1 - target, &score)) {
            score = same_turn ? score : -score;
            if (score >= target) return score;
            best = score > best ? score : best;
        } else {
            frame->moves[count++] = make_move(x, (int)promises[bit] + MOVE_ORDER_LIMIT / 2);
        }
    }
    node->count = count;
    return best;
}

ALWAYS_INLINE void count_ply(const Columns *layout, Frame *frame) {
    frame->node.ply =
        set_count(frame->at.mine.words, WORDS) + set_count(frame->at.theirs.words, WORDS);
    frame->node.hash = hash_of(layout, frame->at.key);
}

ALWAYS_INLINE Turn board_enter(Worker *worker, Frame *frame, int x, int rank, Frame *child) {
    (void)rank;
    child->at =
        (Position){frame->next.mine[x],       frame->next.theirs[x],        frame->next.moves[x],
                   frame->next.my_threats[x], frame->next.their_threats[x], frame->next.key[x]};
    child->mirrored = frame->mirrored;
    child->node.table = frame->next.table;
    count_ply(worker->layout, child);
    return frame->same_turn >> x * WORDS & 1 ? SAME_TURN : OTHER_TURN;
}

ALWAYS_INLINE void board_leave(Worker *worker, Frame *frame, int x, Frame *child, bool reached) {
    (void)worker, (void)frame, (void)x, (void)child, (void)reached;
}

ALWAYS_INLINE Lanes root_marks(const Columns *layout, int which) {
    Bits bits;
    memcpy(&bits, layout->root[which], sizeof bits);
    return in_every_lane(bits);
}

/* Fills the root's frame, as far as that is the same for every question. */
ALWAYS_INLINE void study_root(const Columns *layout, Frame *root, int empty_count) {
    Positions at = {root_marks(layout, 0), root_marks(layout, 1)};
    at.empty = empty_cells(layout, at.mine | at.theirs);
    at.playable = playable_cells(layout, at.mine | at.theirs);
    at.my_threats = threats_of(layout, at.mine, at.empty);
    at.their_threats = threats_of(layout, at.theirs, at.empty);
    root->least = root->most = empty_count;
    if (true_lanes(any(at.my_threats & at.playable))) return;
    const Lanes moves = safe_moves(at.playable, at.their_threats);
    const Bounds bounds = bounds_of(layout, &at, moves);
    root->least = (int)bounds.least[0], root->most = (int)bounds.most[0];
    root->mirrored =
        empty_count >= FAR_PLIES && !true_lanes(any(mirror(layout, at.mine) & at.theirs));
    root->at = (Position){first_lane(at.mine),
                          first_lane(at.theirs),
                          first_lane(moves),
                          first_lane(at.my_threats),
                          first_lane(at.their_threats),
                          first_lane(key_of(layout, &at, root->mirrored))};
}

static bool board_root(Worker *worker, Frame *root, int *score) {
    const Columns *layout = worker->layout;
    const int target = root->node.target, empty_count = layout->cells - worker->game->ply;
    if (worker->studied_root != layout->roots) study_root(layout, root, empty_count);
    worker->studied_root = layout->roots;
    *score = root->least >= target ? root->least : root->most;
    if (root->least >= target || root->most < target) return true;
    count_ply(layout, root);
    root->node.table = table_for(worker, empty_count, target);
    return root->node.table && board_recall(worker, root, score);
}
