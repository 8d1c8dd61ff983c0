//! This module lists the evaluation's terms. Each has a run of weights, which
//! `content/chess.toml` holds under its name in lower case.
//!
//! A king's "court" is its king zone: the squares next to it.

pub(super) struct Term {
    pub name: &'static str,
    pub weight_count: usize,
    /// This is written above the term's weights in their file.
    pub description: &'static str,
}

/// Gives each term a run of weights, and a constant that is the index of the first.
macro_rules! terms {
    ($($name:ident[$count:expr] $description:literal,)*) => {
        pub(super) const TERMS: &[Term] = &[$(Term {
            name: stringify!($name),
            weight_count: $count,
            description: $description,
        }),*];
        terms!(@from 0; $($name $count,)*);
    };
    (@from $start:expr; $name:ident $count:expr, $($rest:tt)*) => {
        pub(super) const $name: usize = $start;
        terms!(@from $name + $count; $($rest)*);
    };
    (@from $start:expr;) => {
        pub(super) const WEIGHT_COUNT: usize = $start;
    };
}

terms! {
    MATERIAL[5] "Pawn, knight, bishop, rook, queen.",
    SQUARES[6 * 32] "By piece, by rank from its own side, and by file from the nearer edge.",
    MOBILITY[4 * 16] "Knight, bishop, rook, queen: by the squares it can safely go to, up to 15.",
    PASSED[8] "A passed pawn, by rank.",
    PASSED_FREE[8] "One whose next square is empty and not attacked, by rank.",
    PASSED_OWN_KING[8] "By the distance of its king from that square, for each rank past the third.",
    PASSED_OTHER_KING[8] "The same for the other king.",
    SUPPORTED[8] "A pawn that a pawn guards, by rank.",
    ABREAST[8] "A pawn beside another, by rank.",
    ISOLATED[1] "A pawn with none on the files beside it.",
    DOUBLED[1] "A pawn in front of another.",
    BISHOP_PAIR[1] "Both bishops.",
    BISHOP_PAWNS[1] "Each own pawn on a bishop's colour.",
    OUTPOST[2] "A knight or bishop far forward, guarded by a pawn, that no pawn can drive off.",
    ROOK_FILE[2] "A rook on an open file, and on a half-open one.",
    SHELTER[2 * 5] "Beside the king, then on its file: by the distance to the nearest own pawn, 0 for none.",
    STORM[2 * 5] "The same for the other side's pawns.",
    COURT[4] "Knight, bishop, rook, queen: each square beside the other king that it attacks.",
    ATTACKERS[2 * 5] "Without a queen, then with one: by how many pieces attack those squares.",
    WEAK_COURT[2 * 5] "The same, by how many of the attacked squares only the king guards.",
    SAFE_CHECK[4] "Knight, bishop, rook, queen: it can check from a square that is not guarded.",
    THREAT[2 * 3 * 5] "Not to move, then to move: a pawn, minor piece or rook attacks a pawn, knight, bishop, rook or queen.",
    HANGING[2] "Not to move, then to move: each unguarded piece or pawn that is attacked.",
    TEMPO[1] "Being the one to move.",
}
