import CalSupport

extension Outline.VCalendar {
    var method: String? { properties.first { $0.name == "METHOD" }?.keyword }

    /// Whether it is sent from one person to another (RFC 5546), as opposed to an export or a feed.
    var isMessage: Bool { method != nil && method != "PUBLISH" }

    /// What its `METHOD` makes of its components.
    var role: ComponentReading.Role {
        switch method {
        case "CANCEL": .cancellation
        case "REPLY": .reply
        case "ADD": .addition
        default: .statement
        }
    }

    /// What it calls its calendar.
    var calendarName: String? { text("X-WR-CALNAME") ?? text("NAME") }

    /// The first value of a text property that is not blank.
    func text(_ name: String) -> String? {
        properties.lazy.filter { $0.name == name }.map(\.text.trimmed).first { !$0.isEmpty }
    }
}
