/* A Gomocup engine that moves at random, at once, so that a match measures only its manager. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_SIZE = 32 };

typedef struct {
    int size, count;
    int vacant[MAX_SIZE * MAX_SIZE], place[MAX_SIZE * MAX_SIZE];
} Board;

static void clear(Board *board) {
    board->count = board->size * board->size;
    for (int cell = 0; cell < board->count; cell++) board->vacant[cell] = board->place[cell] = cell;
}

static void mark(Board *board, int cell) {
    int last = board->vacant[--board->count];
    board->vacant[board->place[cell]] = last;
    board->place[last] = board->place[cell];
}

static void mark_point(Board *board, char *point) {
    long x = strtol(point, &point, 10), y = strtol(point + 1, NULL, 10);
    mark(board, (int)(y * board->size + x));
}

static void move(Board *board) {
    int cell = board->vacant[random() % board->count];
    mark(board, cell);
    printf("%d,%d\n", cell % board->size, cell / board->size);
}

static int starts(const char *line, const char *word) {
    return strncmp(line, word, strlen(word)) == 0;
}

int main(void) {
    Board board = {0};
    char line[256];
    srandom((unsigned)getpid());
    while (fgets(line, sizeof line, stdin) && !starts(line, "END")) {
        if (starts(line, "TURN")) mark_point(&board, line + strlen("TURN"));
        if (starts(line, "START")) board.size = atoi(line + strlen("START"));
        if (starts(line, "START") || starts(line, "RESTART") || starts(line, "BOARD"))
            clear(&board);
        if (starts(line, "START") || starts(line, "RESTART")) puts("OK");
        if (starts(line, "ABOUT")) puts("name=\"random\", version=\"1\"");
        if (line[0] >= '0' && line[0] <= '9') mark_point(&board, line);
        if (starts(line, "TURN") || starts(line, "BEGIN") || starts(line, "DONE")) move(&board);
        fflush(stdout);
    }
    return 0;
}
