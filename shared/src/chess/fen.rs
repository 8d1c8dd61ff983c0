//! This module reads and writes FENs. One that no game could have come to is refused with the
//! reason.

use std::fmt;
use std::str::FromStr;

use cozy_chess::{
    BitBoard, Board, BoardBuilder, BoardBuilderError, Color, File, Piece, Rank, Square,
    get_king_moves, get_line_rays,
};

use super::pasted;
use super::position::{FIFTY_MOVE_PLIES, Position, colour_name};

/// The castling and en passant fields hold this when they have nothing to say.
const EMPTY_FIELD: &str = "-";
const EN_PASSANT_FIELD: usize = 3;
const MAX_MOVE_NUMBER: u16 = 9999;
const PAWNS_PER_SIDE: u32 = 8;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("That FEN cannot be played: {0}.")]
pub struct BadFen(String);

impl BadFen {
    pub(super) fn new(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }
}

impl FromStr for Position {
    type Err = BadFen;

    /// Reads a FEN, however it was pasted. The fields after the side to move may be left out.
    fn from_str(fen: &str) -> Result<Self, BadFen> {
        let setup = parse_fields(&pasted::fields_of(fen))?;
        for colour in Color::ALL {
            check_pieces(&setup, colour)?;
        }

        let board = build_board(&setup)?;
        if !are_checks_possible(&board) {
            return Err(BadFen::new("no move could have given those checks at once"));
        }
        Ok(Self { board })
    }
}

fn parse_fields(fields: &[String]) -> Result<BoardBuilder, BadFen> {
    let mut fields = fields.iter().map(String::as_str);
    let mut setup = BoardBuilder::empty();

    place_pieces(&mut setup, fields.next().unwrap_or_default())?;
    setup.side_to_move = parse_side_to_move(fields.next())?;
    grant_castling(&mut setup, fields.next().unwrap_or(EMPTY_FIELD))?;
    setup.en_passant = parse_en_passant(fields.next().unwrap_or(EMPTY_FIELD))?;

    let halfmove_clock = parse_counter(fields.next().unwrap_or("0"))?;
    setup.halfmove_clock = halfmove_clock.min(FIFTY_MOVE_PLIES.into()) as u8;
    let move_number = parse_counter(fields.next().unwrap_or("1"))?;
    setup.fullmove_number = move_number.clamp(1, MAX_MOVE_NUMBER);

    if fields.next().is_some() {
        return Err(BadFen::new("it has more than six fields"));
    }
    Ok(setup)
}

fn parse_side_to_move(field: Option<&str>) -> Result<Color, BadFen> {
    match field {
        Some("w" | "W") => Ok(Color::White),
        Some("b" | "B") => Ok(Color::Black),
        _ => Err(BadFen::new(
            "after the pieces must come w or b, for the side to move",
        )),
    }
}

fn parse_en_passant(field: &str) -> Result<Option<Square>, BadFen> {
    if field == EMPTY_FIELD {
        return Ok(None);
    }
    match field.to_lowercase().parse() {
        Ok(square) => Ok(Some(square)),
        Err(_) => Err(BadFen::new(
            "its en passant field is neither a square nor -",
        )),
    }
}

fn parse_counter(field: &str) -> Result<u16, BadFen> {
    field
        .parse()
        .map_err(|_| BadFen::new("its last two fields must be whole numbers"))
}

fn colour_of_letter(letter: char) -> Color {
    if letter.is_ascii_uppercase() {
        Color::White
    } else {
        Color::Black
    }
}

fn place_pieces(setup: &mut BoardBuilder, field: &str) -> Result<(), BadFen> {
    let rows: Vec<&str> = field.split('/').collect();
    if rows.len() != Rank::NUM {
        let count = rows.len();
        return Err(BadFen(format!(
            "it must have 8 ranks between slashes, and has {count}"
        )));
    }
    for (rank, row) in Rank::ALL.into_iter().rev().zip(rows) {
        place_rank(setup, rank, row)?;
    }
    Ok(())
}

fn place_rank(setup: &mut BoardBuilder, rank: Rank, row: &str) -> Result<(), BadFen> {
    let mut squares = 0;
    for symbol in row.chars() {
        if let Some(gap @ 1..=8) = symbol.to_digit(10) {
            squares += gap as usize;
            continue;
        }
        let Ok(piece) = Piece::try_from(symbol.to_ascii_lowercase()) else {
            return Err(BadFen(format!("{symbol:?} is not a piece")));
        };
        if let Some(file) = File::try_index(squares) {
            *setup.square_mut(Square::new(file, rank)) = Some((piece, colour_of_letter(symbol)));
        }
        squares += 1;
    }

    if squares != File::NUM {
        return Err(BadFen(format!("rank {rank} has {squares} squares, not 8")));
    }
    Ok(())
}

fn grant_castling(setup: &mut BoardBuilder, field: &str) -> Result<(), BadFen> {
    if field == EMPTY_FIELD {
        return Ok(());
    }
    for letter in field.chars() {
        let colour = colour_of_letter(letter);
        let rook_file = match letter.to_ascii_lowercase() {
            'k' => File::H,
            'q' => File::A,
            _ => {
                return Err(BadFen::new(
                    "its castling field is made of K, Q, k and q, or is -",
                ));
            }
        };

        let back_rank = Rank::First.relative_to(colour);
        let king = Square::new(File::E, back_rank);
        let rook = Square::new(rook_file, back_rank);
        if !squares_of(setup, colour, Piece::King).has(king)
            || !squares_of(setup, colour, Piece::Rook).has(rook)
        {
            let side = colour_name(colour);
            return Err(BadFen(format!(
                "{side} cannot castle without a king on {king} and a rook on {rook}"
            )));
        }

        let rights = setup.castle_rights_mut(colour);
        if rook_file == File::H {
            rights.short = Some(rook_file);
        } else {
            rights.long = Some(rook_file);
        }
    }
    Ok(())
}

fn squares_of(setup: &BoardBuilder, colour: Color, piece: Piece) -> BitBoard {
    Square::ALL
        .into_iter()
        .filter(|&square| setup.square(square) == Some((piece, colour)))
        .collect()
}

/// Checks that one side's pieces could stand like this in a game.
fn check_pieces(setup: &BoardBuilder, colour: Color) -> Result<(), BadFen> {
    let side = colour_name(colour);

    let kings = squares_of(setup, colour, Piece::King);
    if kings.len() != 1 {
        let count = kings.len();
        return Err(BadFen(format!(
            "{side} must have one king, and has {count}"
        )));
    }

    let pawns = squares_of(setup, colour, Piece::Pawn);
    let back_ranks = Rank::First.bitboard() | Rank::Eighth.bitboard();
    if let Some(square) = (pawns & back_ranks).next_square() {
        return Err(BadFen(format!("a pawn cannot stand on {square}")));
    }
    if pawns.len() + promoted_pieces(setup, colour) > PAWNS_PER_SIDE {
        return Err(BadFen(format!(
            "{side} has more pieces than eight pawns and their promotions could make"
        )));
    }

    if let Some(other_king) = squares_of(setup, !colour, Piece::King).next_square()
        && !get_king_moves(other_king).is_disjoint(kings)
    {
        return Err(BadFen::new("the kings stand next to each other"));
    }
    Ok(())
}

/// Counts the pieces that a side has beyond those that it starts with.
fn promoted_pieces(setup: &BoardBuilder, colour: Color) -> u32 {
    let queens = squares_of(setup, colour, Piece::Queen);
    let rooks = squares_of(setup, colour, Piece::Rook);
    let knights = squares_of(setup, colour, Piece::Knight);
    let bishops = squares_of(setup, colour, Piece::Bishop);

    queens.len().saturating_sub(1)
        + rooks.len().saturating_sub(2)
        + knights.len().saturating_sub(2)
        + (bishops & BitBoard::LIGHT_SQUARES).len().saturating_sub(1)
        + (bishops & BitBoard::DARK_SQUARES).len().saturating_sub(1)
}

fn build_board(setup: &BoardBuilder) -> Result<Board, BadFen> {
    match setup.build() {
        Ok(board) => Ok(board),
        Err(BoardBuilderError::InvalidEnPassant) => Err(BadFen::new(
            "no pawn can just have passed its en passant square",
        )),
        Err(_) => {
            let side = colour_name(!setup.side_to_move);
            Err(BadFen(format!(
                "{side} is in check, but it is not that side's move"
            )))
        }
    }
}

/// Of two checks one is discovered, so it comes from a sliding piece, and along another line.
fn are_checks_possible(board: &Board) -> bool {
    let checkers: Vec<Square> = board.checkers().into_iter().collect();
    match checkers[..] {
        [] | [_] => true,
        [one, other] => {
            let short_range = board.pieces(Piece::Pawn) | board.pieces(Piece::Knight);
            let neither_slides = short_range.has(one) && short_range.has(other);
            let king = board.king(board.side_to_move());
            let share_a_line = get_line_rays(one, other).has(king);
            !neither_slides && !share_a_line
        }
        _ => false,
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // `cozy-chess` names the square after every double step, also where nothing can take.
        let en_passant = match self.en_passant() {
            Some(square) => square.to_string(),
            None => EMPTY_FIELD.into(),
        };
        let fen = self.board.to_string();
        let mut fields: Vec<&str> = fen.split(' ').collect();
        fields[EN_PASSANT_FIELD] = &en_passant;
        f.write_str(&fields.join(" "))
    }
}
