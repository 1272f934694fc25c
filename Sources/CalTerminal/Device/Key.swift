/// One thing that the user did with the keyboard or the mouse.
package enum Key: Hashable, Sendable {
    case character(Character)
    case up, down, left, right
    case pageUp, pageDown, home, end
    case enter, escape, backspace, delete, tab, backTab
    /// A letter with Control held, in lower case.
    case control(Character)
    /// The keys that edit text by words: Alt with `b`, `f`, Backspace and `d`, or Control with an arrow.
    case wordLeft, wordRight, backspaceWord, deleteWord
    /// Alt with Enter.
    case lineBreak
    /// Text that was pasted. It is never a command.
    case paste(String)
    /// The left button went down. Places count from zero at the top left.
    case click(column: Int, row: Int)
    /// The wheel turned one step: 1 is down, and -1 is up.
    case wheel(Int, column: Int, row: Int)
}
