//! Reading a FEN, with the reason if no game could have come to it, and writing one.

use std::fmt;
use std::str::FromStr;

use cozy_chess::{
    BoardBuilder, BoardBuilderError, Color, File, Piece, Rank, Square, get_line_rays,
};

use super::{Position, colour_name};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("That FEN cannot be played: {0}.")]
pub struct BadFen(pub(super) String);

fn bad<T>(why: impl Into<String>) -> Result<T, BadFen> {
    Err(BadFen(why.into()))
}

impl FromStr for Position {
    type Err = BadFen;

    /// The fields after the side to move may be left out.
    fn from_str(fen: &str) -> Result<Self, BadFen> {
        let mut fields = fen
            .trim()
            .trim_start_matches("[FEN")
            .trim_matches([' ', '"', '\'', ']'])
            .split_whitespace();
        let mut setup = BoardBuilder::empty();
        place_pieces(&mut setup, fields.next().unwrap_or_default())?;
        setup.side_to_move = match fields.next() {
            Some("w" | "W") => Color::White,
            Some("b" | "B") => Color::Black,
            _ => return bad("after the pieces must come w or b, for the side to move"),
        };
        grant_castling(&mut setup, fields.next().unwrap_or("-"))?;
        if let Some(square) = fields.next().filter(|&field| field != "-") {
            setup.en_passant = Some(
                square
                    .to_lowercase()
                    .parse()
                    .or_else(|_| bad("its en passant field is neither a square nor -"))?,
            );
        }
        let mut counter = |usual| {
            fields
                .next()
                .map_or(Ok(usual), str::parse::<u16>)
                .or_else(|_| bad("its last two fields must be whole numbers"))
        };
        (setup.halfmove_clock, setup.fullmove_number) =
            (counter(0)?.min(100) as u8, counter(1)?.clamp(1, 9999));
        if fields.next().is_some() {
            return bad("it has more than six fields");
        }
        Color::ALL
            .into_iter()
            .try_for_each(|colour| check_army(&setup, colour))?;

        let board = setup.build().or_else(|error| match error {
            BoardBuilderError::InvalidEnPassant => {
                bad("no pawn can just have passed its en passant square")
            }
            _ => bad(format!(
                "{} is in check, but it is not that side's move",
                colour_name(!setup.side_to_move)
            )),
        })?;
        // Of two checks one is discovered, so it comes from afar, and along another line.
        let is_short = |square| matches!(board.piece_on(square), Some(Piece::Pawn | Piece::Knight));
        match board.checkers().into_iter().collect::<Vec<_>>()[..] {
            [] | [_] => {}
            [one, other]
                if !(is_short(one) && is_short(other)
                    || get_line_rays(one, other).has(board.king(board.side_to_move()))) => {}
            _ => return bad("no move could have given those checks at once"),
        }
        Ok(Self(board))
    }
}

fn place_pieces(setup: &mut BoardBuilder, field: &str) -> Result<(), BadFen> {
    let rows: Vec<&str> = field.split('/').collect();
    if rows.len() != Rank::NUM {
        return bad(format!(
            "it must have 8 ranks between slashes, and has {}",
            rows.len()
        ));
    }
    for (rank, row) in Rank::ALL.into_iter().rev().zip(rows) {
        let mut file = 0;
        for symbol in row.chars() {
            if let Some(gap) = symbol.to_digit(9).filter(|&gap| gap > 0) {
                file += gap as usize;
                continue;
            }
            let piece = Piece::try_from(symbol.to_ascii_lowercase())
                .or_else(|_| bad(format!("{symbol:?} is not a piece")))?;
            let colour = if symbol.is_ascii_uppercase() {
                Color::White
            } else {
                Color::Black
            };
            if let Some(file) = File::try_index(file) {
                *setup.square_mut(Square::new(file, rank)) = Some((piece, colour));
            }
            file += 1;
        }
        if file != File::NUM {
            return bad(format!("rank {rank} has {file} squares, not 8"));
        }
    }
    Ok(())
}

fn grant_castling(setup: &mut BoardBuilder, field: &str) -> Result<(), BadFen> {
    for right in field.chars().filter(|_| field != "-") {
        let colour = if right.is_ascii_uppercase() {
            Color::White
        } else {
            Color::Black
        };
        let file = match right.to_ascii_lowercase() {
            'k' => File::H,
            'q' => File::A,
            _ => return bad("its castling field is made of K, Q, k and q, or is -"),
        };
        let [king, rook] =
            [File::E, file].map(|file| Square::new(file, Rank::First.relative_to(colour)));
        if setup.square(king) != Some((Piece::King, colour))
            || setup.square(rook) != Some((Piece::Rook, colour))
        {
            return bad(format!(
                "{} cannot castle without a king on {king} and a rook on {rook}",
                colour_name(colour)
            ));
        }
        let rights = setup.castle_rights_mut(colour);
        *if file == File::H {
            &mut rights.short
        } else {
            &mut rights.long
        } = Some(file);
    }
    Ok(())
}

fn check_army(setup: &BoardBuilder, colour: Color) -> Result<(), BadFen> {
    let squares = |piece| {
        Square::ALL
            .into_iter()
            .filter(move |&square| setup.square(square) == Some((piece, colour)))
    };
    let side = colour_name(colour);
    let count = |piece| squares(piece).count();
    let light_bishops = squares(Piece::Bishop)
        .filter(|&square| cozy_chess::BitBoard::LIGHT_SQUARES.has(square))
        .count();
    let counts = [
        count(Piece::Queen),
        count(Piece::Rook),
        count(Piece::Knight),
        light_bishops,
        count(Piece::Bishop) - light_bishops,
    ];
    let promoted: usize = counts
        .into_iter()
        .zip([1, 2, 2, 1, 1])
        .map(|(count, at_first)| count.saturating_sub(at_first))
        .sum();
    let other_king = Square::ALL
        .into_iter()
        .find(|&square| setup.square(square) == Some((Piece::King, !colour)));

    if count(Piece::King) != 1 {
        bad(format!(
            "{side} must have one king, and has {}",
            count(Piece::King)
        ))
    } else if let Some(pawn) =
        squares(Piece::Pawn).find(|pawn| matches!(pawn.rank(), Rank::First | Rank::Eighth))
    {
        bad(format!("a pawn cannot stand on {pawn}"))
    } else if count(Piece::Pawn) + promoted > 8 {
        bad(format!(
            "{side} has more pieces than eight pawns and their promotions could make"
        ))
    } else if squares(Piece::King)
        .any(|king| other_king.is_some_and(|other| cozy_chess::get_king_moves(king).has(other)))
    {
        bad("the kings stand next to each other")
    } else {
        Ok(())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The crate names the square after every double step, also where nothing can take.
        let whole = self.0.to_string();
        let en_passant = self
            .en_passant()
            .map_or("-".into(), |square| square.to_string());
        let mut fields: Vec<&str> = whole.split(' ').collect();
        fields[3] = &en_passant;
        f.write_str(&fields.join(" "))
    }
}
