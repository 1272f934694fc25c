extension Browser {
    private static let movingKeys: [String] = [
        "Arrows, h j k l    Move by a day or a week; in views 3 and 4, by a row",
        "PgUp PgDn, p n     Move by a month; P N by a year",
        "Home End           First or last day of the month",
        "t, g, /            Today; go to a date; search",
        "Tab, J K; Enter    Choose an event or a to-do; show its details",
        "v                  Start or drop a range of days",
        "1 2 3 4            Month, week, agenda, to-dos",
        "c                  Hide and show calendars",
        "Click, wheel       Choose, and again for details; scroll",
    ]

    private static let changingKeys: [String] = [
        "a, A               Add an event: in one line; in a form",
        "T; x, Space        Add a to-do; tick it off",
        "e, y               Edit; add a copy",
        "m, M               Move to another time; to another calendar",
        "< >, - +           Move by a day; by a quarter of an hour",
        "d, Delete          Delete",
        "r                  Answer an invitation",
        "u; U, Ctrl-R       Undo; redo",
        "s, S               Sync; show how the last sync went",
        "?, q               Show the keys; leave",
    ]

    private static let typingKeys: [String] = [
        "Tab, Down, Up      Next or previous field",
        "Ctrl-O             Choose on wheels or from a list",
        "Ctrl-A E W U K Y   Edit as in a shell; also Alt-B F D",
        "Alt-Enter          New line in a description",
        "Enter, Esc         Save; cancel",
    ]

    /// The keys, for the command's help.
    package static let help: [String] = movingKeys + changingKeys

    static func helpLines(columns: Int) -> [Line] {
        let keys = [Line("Keys", .bold), Line()] + help.map { Line($0) }
        let typing = [Line("While typing", .bold), Line()] + typingKeys.map { Line($0) }

        let leftWidth = (keys.map(\.columns).max() ?? 0) + 4
        let fitsBeside = typing.allSatisfy { leftWidth + $0.columns <= columns }
        guard fitsBeside else { return keys + [Line()] + typing }
        return keys.beside(typing, width: leftWidth)
    }
}
