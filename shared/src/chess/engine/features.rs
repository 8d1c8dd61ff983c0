//! What the engine notices about a position. Each feature is counted, and has a weight to its name.

use cozy_chess::{
    BitBoard, Board, Color, File, Piece, Rank, Square, get_bishop_moves, get_king_moves,
    get_knight_moves, get_rook_moves,
};

/// Gives each term a run of weights, and a constant that says where the run begins.
macro_rules! terms {
    ($($name:ident[$count:expr] $about:literal,)*) => {
        /// Name, number of weights, and what they are for.
        pub(super) const TERMS: &[(&str, usize, &str)] = &[$((stringify!($name), $count, $about)),*];
        terms!(@from 0; $($name $count,)*);
    };
    (@from $start:expr; $name:ident $count:expr, $($rest:tt)*) => {
        const $name: usize = $start;
        terms!(@from $name + $count; $($rest)*);
    };
    (@from $start:expr;) => { pub(super) const WEIGHTS: usize = $start; };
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

const OFFICERS: [Piece; 4] = [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];

/// The squares that one side attacks.
struct Reach {
    by: [BitBoard; Piece::NUM],
    without_king: BitBoard,
    all: BitBoard,
}

/// Calls `note` with a weight and how often it applies: positive for the side to move.
pub(super) fn count(board: &Board, note: &mut impl FnMut(usize, i32)) {
    let mover = board.side_to_move();
    let sides = [(mover, 1), (!mover, -1)];
    let reach = sides
        .map(|(side, sign)| pieces(board, side, &mut |weight, times| note(weight, sign * times)));
    for (nth, (side, sign)) in sides.into_iter().enumerate() {
        let note = &mut |weight, times| note(weight, sign * times);
        let own = &reach[nth];
        let other = &reach[1 - nth];
        pawns(board, side, other, note);
        shelter(board, side, note);
        siege(board, side, own, other, note);
        threats(board, side, own, other, note);
    }
    note(TEMPO, 1);
}

pub(super) fn distance(a: Square, b: Square) -> usize {
    (a.file() as usize)
        .abs_diff(b.file() as usize)
        .max((a.rank() as usize).abs_diff(b.rank() as usize))
}

fn forward(squares: BitBoard, side: Color, ranks: u32) -> BitBoard {
    BitBoard(if side == Color::White {
        squares.0 << (8 * ranks)
    } else {
        squares.0 >> (8 * ranks)
    })
}

fn beside(squares: BitBoard) -> BitBoard {
    BitBoard((squares & !File::H.bitboard()).0 << 1 | (squares & !File::A.bitboard()).0 >> 1)
}

/// Every square in front of these, on their files.
fn in_front(squares: BitBoard, side: Color) -> BitBoard {
    [1, 2, 4]
        .into_iter()
        .fold(forward(squares, side, 1), |span, ranks| {
            span | forward(span, side, ranks)
        })
}

fn attacks(piece: Piece, square: Square, occupied: BitBoard) -> BitBoard {
    match piece {
        Piece::Knight => get_knight_moves(square),
        Piece::Bishop => get_bishop_moves(square, occupied),
        Piece::Rook => get_rook_moves(square, occupied),
        _ => get_bishop_moves(square, occupied) | get_rook_moves(square, occupied),
    }
}

fn square_weight(piece: Piece, square: Square, side: Color) -> usize {
    let rank = square.rank().relative_to(side) as usize;
    let file = square.file() as usize;
    SQUARES + 32 * piece as usize + 4 * rank + file.min(7 - file)
}

fn pieces(board: &Board, side: Color, note: &mut impl FnMut(usize, i32)) -> Reach {
    let [own_pawns, other_pawns] =
        [side, !side].map(|colour| board.colored_pieces(colour, Piece::Pawn));
    let mut by = [BitBoard::EMPTY; Piece::NUM];
    by[Piece::Pawn as usize] = beside(forward(own_pawns, side, 1));
    let safe = !board.colors(side) & !beside(forward(other_pawns, !side, 1));
    let outposts = by[Piece::Pawn as usize] & !in_front(beside(other_pawns), !side);
    let court = get_king_moves(board.king(!side));
    let mut attackers = 0;
    for (nth, piece) in OFFICERS.into_iter().enumerate() {
        for square in board.colored_pieces(side, piece) {
            let reach = attacks(piece, square, board.occupied());
            by[piece as usize] |= reach;
            attackers += usize::from(!(reach & court).is_empty());
            note(MATERIAL + piece as usize, 1);
            note(square_weight(piece, square, side), 1);
            note(
                MOBILITY + 16 * nth + (reach & safe).len().min(15) as usize,
                1,
            );
            note(COURT + nth, (reach & court).len() as i32);
            let file = square.file().bitboard();
            if piece == Piece::Rook && (file & own_pawns).is_empty() {
                note(ROOK_FILE + usize::from(!(file & other_pawns).is_empty()), 1);
            } else if nth < 2
                && outposts.has(square)
                && square.rank().relative_to(side) >= Rank::Fourth
            {
                note(OUTPOST + nth, 1);
            }
            if piece == Piece::Bishop {
                let dark = BitBoard::DARK_SQUARES;
                note(
                    BISHOP_PAWNS,
                    (own_pawns & if dark.has(square) { dark } else { !dark }).len() as i32,
                );
            }
        }
    }
    note(
        BISHOP_PAIR,
        (board.colored_pieces(side, Piece::Bishop).len() >= 2).into(),
    );
    note(ATTACKERS + 5 * has_queen(board, side) + attackers.min(4), 1);
    note(square_weight(Piece::King, board.king(side), side), 1);
    let without_king = by
        .into_iter()
        .fold(BitBoard::EMPTY, |all, reach| all | reach);
    Reach {
        by,
        without_king,
        all: without_king | get_king_moves(board.king(side)),
    }
}

fn has_queen(board: &Board, side: Color) -> usize {
    (!board.colored_pieces(side, Piece::Queen).is_empty()).into()
}

fn pawns(board: &Board, side: Color, other: &Reach, note: &mut impl FnMut(usize, i32)) {
    let [own, theirs] = [side, !side].map(|colour| board.colored_pieces(colour, Piece::Pawn));
    let contested = in_front(theirs | beside(theirs) | own, !side);
    let supported = beside(forward(own, side, 1));
    let abreast = beside(own);
    note(MATERIAL, own.len() as i32);
    note(DOUBLED, (own & in_front(own, side)).len() as i32);
    for pawn in own {
        let rank = pawn.rank().relative_to(side) as usize;
        note(square_weight(Piece::Pawn, pawn, side), 1);
        note(SUPPORTED + rank, supported.has(pawn).into());
        note(ABREAST + rank, abreast.has(pawn).into());
        note(ISOLATED, (own & pawn.file().adjacent()).is_empty().into());
        if let Some(stop) = forward(pawn.bitboard(), side, 1)
            .next_square()
            .filter(|_| !contested.has(pawn))
        {
            let advance = rank.saturating_sub(2) as i32;
            note(PASSED + rank, 1);
            note(
                PASSED_FREE + rank,
                (!(board.occupied() | other.all).has(stop)).into(),
            );
            note(PASSED_OWN_KING + distance(board.king(side), stop), advance);
            note(
                PASSED_OTHER_KING + distance(board.king(!side), stop),
                advance,
            );
        }
    }
}

fn shelter(board: &Board, side: Color, note: &mut impl FnMut(usize, i32)) {
    let king = board.king(side);
    for square in king.bitboard() | beside(king.bitboard()) {
        let ahead = in_front(square.bitboard(), side);
        for (term, colour) in [(SHELTER, side), (STORM, !side)] {
            let pawns = ahead & board.colored_pieces(colour, Piece::Pawn);
            let nearest = pawns.into_iter().map(|pawn| distance(pawn, square)).min();
            note(
                term + 5 * usize::from(square == king) + nearest.unwrap_or(0).min(4),
                1,
            );
        }
    }
}

fn siege(
    board: &Board,
    side: Color,
    own: &Reach,
    other: &Reach,
    note: &mut impl FnMut(usize, i32),
) {
    let king = board.king(!side);
    let weak = get_king_moves(king) & own.without_king & !other.without_king;
    note(
        WEAK_COURT + 5 * has_queen(board, side) + weak.len().min(4) as usize,
        1,
    );
    let safe = !other.all & !board.colors(side);
    for (nth, piece) in OFFICERS.into_iter().enumerate() {
        let checks = attacks(piece, king, board.occupied()) & own.by[piece as usize] & safe;
        note(SAFE_CHECK + nth, (!checks.is_empty()).into());
    }
}

fn threats(
    board: &Board,
    side: Color,
    own: &Reach,
    other: &Reach,
    note: &mut impl FnMut(usize, i32),
) {
    let to_move = usize::from(side == board.side_to_move());
    let victims = board.colors(!side) & !board.pieces(Piece::King);
    let [by_pawn, by_knight, by_bishop, by_rook, ..] = own.by;
    for (nth, reach) in [by_pawn, by_knight | by_bishop, by_rook]
        .into_iter()
        .enumerate()
    {
        for victim in (reach & victims)
            .into_iter()
            .filter_map(|square| board.piece_on(square))
        {
            note(THREAT + 15 * to_move + 5 * nth + victim as usize, 1);
        }
    }
    note(
        HANGING + to_move,
        (victims & own.all & !other.all).len() as i32,
    );
}
