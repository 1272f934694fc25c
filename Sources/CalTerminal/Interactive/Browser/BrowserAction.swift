import CalDates

/// What a key asks the browser to do.
enum BrowserAction {
    /// Opens a dialog over any that is open.
    case open(any Dialog)
    /// Opens a dialog in place of the one that is open.
    case replace(any Dialog)
    /// Closes the topmost dialog.
    case close
    case go(to: Day)
    case reveal(Entry)
    case search(String)
    case toggleCalendar(String)
    case perform(BrowserChange)
}
