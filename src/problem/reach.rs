//! Whether a goal can be reached at all.

/// Floods a grid from `start`, across the sides of open cells. Cells are `[column, row]`.
pub fn can_reach(
    [columns, rows]: [usize; 2],
    start: [usize; 2],
    is_open: &dyn Fn([usize; 2]) -> bool,
    is_goal: &dyn Fn([usize; 2]) -> bool,
) -> bool {
    let (mut is_seen, mut frontier) = (vec![false; columns * rows], vec![start]);
    while let Some(cell @ [x, y]) = frontier.pop() {
        let is_new =
            x < columns && y < rows && !std::mem::replace(&mut is_seen[y * columns + x], true);
        if is_new && is_open(cell) {
            if is_goal(cell) {
                return true;
            }
            frontier.extend([
                [x + 1, y],
                [x.wrapping_sub(1), y],
                [x, y + 1],
                [x, y.wrapping_sub(1)],
            ]);
        }
    }
    false
}
