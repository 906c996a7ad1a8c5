//! Least squares with no negative weight, by coordinate descent.

/// Terms that rise together, such as vertices and faces, take many sweeps to settle.
const SWEEPS: usize = 50_000;

/// The weights that bring each row's weighted sum nearest to 1.
pub fn non_negative<const N: usize>(rows: &[[f64; N]]) -> [f64; N] {
    let mut weights = [0.0; N];
    let mut residuals = vec![1.0; rows.len()];
    for term in (0..N).cycle().take(N * SWEEPS) {
        let column = || rows.iter().map(|row| row[term]);
        let along: f64 = column().zip(&residuals).map(|(a, b)| a * b).sum();
        let length: f64 = column().map(|a| a * a).sum();
        if length > 0.0 {
            let step = (along / length).max(-weights[term]);
            weights[term] += step;
            for (residual, count) in residuals.iter_mut().zip(column()) {
                *residual -= step * count;
            }
        }
    }
    weights
}
