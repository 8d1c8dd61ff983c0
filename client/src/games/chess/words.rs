//! This module has the rules of chess and of its board, in words.

use hordehall_shared::chess::View;

use crate::games::table::Paragraph;

pub(super) fn rules(view: &View) -> Vec<Paragraph> {
    let mut paragraphs = vec![
        Paragraph::new(
            "The goal",
            "Attack the other king so that nothing can save it.",
        ),
        Paragraph::new(
            "Moving",
            "Drag a piece, or click it and then its square. To castle, move the king two squares \
             or onto the rook.",
        ),
        Paragraph::new(
            "Premoves",
            "Move on the other side's turn, and it is played as soon as yours comes. A right \
             click takes it back. A pawn that is promoted this way becomes a queen.",
        ),
        Paragraph::new(
            "Draws",
            "Stalemate, the same position three times, fifty moves each with no capture or pawn's \
             move, and too little to mate with all end the game at once.",
        ),
        Paragraph::new(
            "Keys",
            "Left and Right step through the moves, and Up and Down go to the ends. F turns the \
             board. WASD moves a cursor, and Enter or Space clicks.",
        ),
    ];
    if view.casual.is_some() {
        paragraphs.push(Paragraph::new(
            "A casual game",
            "Undo asks to take your last move back, and the computer always agrees. Against it, \
             Hint shows a good move.",
        ));
    }
    if view.clocks.is_some() {
        paragraphs.push(Paragraph::new(
            "The clock",
            "Your clock runs on your turn, also while you are away. If it runs out you lose, \
             unless the other side cannot mate.",
        ));
    }
    paragraphs
}
