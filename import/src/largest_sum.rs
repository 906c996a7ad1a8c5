//! The rectangle of a grid whose numbers have the largest sum, by Kadane's method.

use std::ops::Range;

/// `cells` are given row by row. Gives the sum, the columns and the rows, which are none if no sum
/// is above 0.
pub fn best_rectangle(cells: &[f32], columns: usize) -> (f32, Range<usize>, Range<usize>) {
    let mut best = (0.0, 0..0, 0..0);
    let mut sums = vec![0.0; columns];
    let rows = || cells.chunks(columns).enumerate();
    // The best one starts with a row that has something to gain.
    for (first, _) in rows().filter(|(_, row)| row.iter().any(|&cell| cell > 0.0)) {
        sums.fill(0.0);
        for (last, row) in rows().skip(first) {
            let (mut start, mut run) = (0, 0.0);
            for (column, (sum, cell)) in sums.iter_mut().zip(row).enumerate() {
                *sum += cell;
                if run <= 0.0 {
                    (start, run) = (column, 0.0);
                }
                run += *sum;
                if run > best.0 {
                    best = (run, start..column + 1, first..last + 1);
                }
            }
        }
    }
    best
}

#[test]
fn it_spans_a_small_loss_and_stops_at_a_large_one() {
    let cells = [
        [-1.0, -1.0, -1.0, -1.0],
        [2.0, -1.0, 3.0, -9.0],
        [1.0, 0.5, 1.0, 5.0],
    ];
    assert_eq!(
        best_rectangle(&cells.as_flattened()[..8], 4),
        (4.0, 0..3, 1..2)
    );
    assert_eq!(best_rectangle(cells.as_flattened(), 4), (7.5, 0..4, 2..3));
    assert_eq!(best_rectangle(&cells[0], 2), (0.0, 0..0, 0..0));
}
