/* The model is Bradley-Terry with a draw as half a win: a player expects 1 / (1 + e^-gap).
 *
 * Each player also gets one imaginary drawn game against a player of strength 0, which keeps a
 * clean sweep finite. Margins come from the sandwich estimator, H^-1 V H^-1, where H is the
 * curvature of the likelihood and V the scatter seen among pairs of games. The model's own variance
 * would be far too wide where draws are common or X mostly wins. */
#include "ai/ratings.h"

#include <math.h>
#include <string.h>

enum { MAX_STEPS = 200 };
static const double ELO_PER_UNIT = 173.71779276130073; /* 400 / ln 10 */
static const double Z_95 = 1.959963984540054;
static const double PRIOR_VARIANCE =
    0.5; /* of a win and a loss: keeps all draws from looking certain */
static const double TOLERANCE = 1e-9;

static double expected(double gap) {
    return 1 / (1 + exp(-gap));
}

static double played(const PairingCounts *pairing) {
    return (double)(pairing->games[0] + pairing->games[1] + pairing->games[2]);
}

typedef struct {
    const GameTally *tally;
    size_t players;
    bool discount_repeats;
} Field;

/* Repeats lower the weight of the whole pairing. Dropping them would shift its score. */
static double weight(const Field *field, const PairingCounts *pairing) {
    return field->discount_repeats && pairing->repeats
               ? 1 - (double)pairing->repeats / played(pairing)
               : 1;
}

static double scatter(const PairingCounts *pairing, double share) {
    double sum = 0;
    for (int score = 0; score < 5; score++)
        sum += (double)pairing->pairs[score] * pow(score * 0.5 - 2 * share, 2);
    for (int score = 0; score < 3; score++)
        sum += (double)pairing->unpaired[score] * pow(score * 0.5 - share, 2);
    return sum;
}

static double dot(const double *a, const double *b, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += a[i] * b[i];
    return sum;
}

/* Replaces the lower triangle by its Cholesky factor. */
static void factor(double *matrix, size_t n) {
    for (size_t row = 0; row < n; row++) {
        for (size_t column = 0; column <= row; column++) {
            double rest =
                matrix[row * n + column] - dot(&matrix[row * n], &matrix[column * n], column);
            matrix[row * n + column] =
                column == row ? sqrt(fmax(rest, TOLERANCE)) : rest / matrix[column * n + column];
        }
    }
}

static void solve(const double *factored, size_t n, double *vector) {
    for (size_t i = 0; i < n; i++)
        vector[i] = (vector[i] - dot(&factored[i * n], vector, i)) / factored[i * n + i];
    for (size_t i = n; i-- > 0;) {
        vector[i] /= factored[i * n + i];
        for (size_t j = 0; j < i; j++) vector[j] -= factored[i * n + j] * vector[i];
    }
}

static void differentiate(const Field *field, const double *strength, double *slope,
                          double *curvature) {
    const GameTally *tally = field->tally;
    size_t n = field->players;
    memset(curvature, 0, n * n * sizeof *curvature);
    for (size_t i = 0; i < n; i++) {
        double share = expected(strength[i]);
        slope[i] = 0.5 - share;
        curvature[i * n + i] = share * (1 - share);
    }
    for (size_t i = 0; i < tally->pairing_count; i++) {
        const PairingCounts *pairing = &tally->pairings[i];
        size_t a = pairing->first, b = pairing->second;
        double share = expected(strength[a] - strength[b]);
        double points = (double)pairing->games[2] + (double)pairing->games[1] / 2;
        double surprise = weight(field, pairing) * (points - played(pairing) * share);
        double information = weight(field, pairing) * played(pairing) * share * (1 - share);
        slope[a] += surprise;
        slope[b] -= surprise;
        curvature[a * n + a] += information;
        curvature[b * n + b] += information;
        curvature[a > b ? a * n + b : b * n + a] -= information;
    }
}

/* Newton's method, in steps short enough not to overshoot. Leaves `curvature` factored. */
static void climb(const Field *field, double *strength, double *step, double *curvature) {
    size_t n = field->players;
    memset(strength, 0, n * sizeof *strength);
    double longest = 1;
    for (int steps = 0; steps < MAX_STEPS && longest > TOLERANCE; steps++) {
        differentiate(field, strength, step, curvature);
        factor(curvature, n);
        solve(curvature, n, step);
        longest = 0;
        for (size_t i = 0; i < n; i++) longest = fmax(longest, fabs(step[i]));
        for (size_t i = 0; i < n; i++) strength[i] += step[i] / fmax(1, longest);
    }
}

void ratings_fit(const GameTally *tally, size_t players, bool discount_repeats, double *scratch,
                 double *elo, double *margin) {
    double *vector = scratch, *curvature = vector + players,
           *scatters = curvature + players * players;
    const PairingCounts *pairings = tally->pairings;
    const Field field = {tally, players, discount_repeats};
    climb(&field, elo, vector, curvature);
    for (size_t i = 0; i < tally->pairing_count; i++)
        scatters[i] =
            weight(&field, &pairings[i]) *
            scatter(&pairings[i], expected(elo[pairings[i].first] - elo[pairings[i].second]));

    double mean = 0;
    for (size_t i = 0; i < players; i++) mean += elo[i] / (double)players;
    for (size_t player = 0; player < players; player++) {
        for (size_t i = 0; i < players; i++) vector[i] = (i == player) - 1 / (double)players;
        solve(curvature, players, vector);
        double variance = PRIOR_VARIANCE * dot(vector, vector, players);
        for (size_t i = 0; i < tally->pairing_count; i++) {
            double gap = vector[pairings[i].first] - vector[pairings[i].second];
            variance += scatters[i] * gap * gap;
        }
        elo[player] = (elo[player] - mean) * ELO_PER_UNIT;
        margin[player] = Z_95 * sqrt(variance) * ELO_PER_UNIT;
    }
}
