import CalDates
import CalEvents
import CalSupport

/// One value of a form or a prompt.
struct Field {
    /// Its raw value is its label.
    enum Name: String {
        case title = "Title"
        case start = "Start"
        case end = "End"
        case allDay = "All day"
        case due = "Due"
        case priority = "Priority"
        case percent = "Percent"
        case repetition = "Repeat"
        case until = "Until"
        case place = "Place"
        case calendar = "Calendar"
        case alarm = "Alarm"
        case attendees = "Attendees"
        case zone = "Zone"
        case description = "Description"
    }

    enum Kind: Equatable {
        case line, paragraphs
        /// Wheels can fill these in.
        case day, time
        /// Any text, with some that a list offers.
        case suggesting([String])
        case checkbox
    }

    private static let tick = "x"

    let name: Name
    var kind: Kind
    let hint: String
    var input: TextField
    private let initialText: String

    init(_ name: Name, _ text: String? = nil, kind: Kind = .line, hint: String = "") {
        self.name = name
        self.kind = kind
        self.hint = hint
        input = TextField(text ?? "", allowsLineBreaks: kind == .paragraphs)
        initialText = input.text
    }

    init(_ name: Name, isOn: Bool) {
        self.init(name, isOn ? Self.tick : "", kind: .checkbox, hint: "Space switches")
    }

    var text: String {
        get { input.text }
        set { input.text = newValue }
    }

    var isOn: Bool {
        get { text == Self.tick }
        set { text = newValue ? Self.tick : "" }
    }

    var isChanged: Bool { text != initialText }

    /// `nil` if it is as it was.
    var changedText: String? { isChanged ? text : nil }

    /// Reads its text, and blames any error on this field.
    func read<Value>(_ parse: (String) throws -> Value) throws(FieldError) -> Value {
        do {
            return try parse(text.trimmed)
        } catch {
            throw FieldError(name, "\(error)")
        }
    }
}

/// What is wrong with a field.
struct FieldError: Error, CustomStringConvertible {
    let field: Field.Name
    let message: String

    init(_ field: Field.Name, _ message: String) {
        self.field = field
        self.message = message
    }

    var description: String { "\(field.rawValue): \(message)" }
}

extension [Field] {
    /// A form only asks for the fields that it has made.
    subscript(name: Field.Name) -> Field {
        get { first { $0.name == name } ?? Field(name) }
        set {
            guard let index = firstIndex(where: { $0.name == name }) else { return }
            self[index] = newValue
        }
    }
}

/// What the alarms in a form count from. The end of a to-do is when it is due.
enum AlarmAnchor {
    case start, end

    fileprivate func alarm(lead: EventDuration) -> Alarm {
        switch self {
        case .start: Alarm(before: lead)
        case .end: Alarm(.afterEnd(lead.negated))
        }
    }

    /// `nil` for an alarm that does not fire some time before this.
    fileprivate func lead(of alarm: Alarm) -> EventDuration? {
        switch (self, alarm.trigger) {
        case (.start, .afterStart(let offset)), (.end, .afterEnd(let offset)):
            guard alarm.action != "NONE", offset.nominalSeconds <= 0 else { return nil }
            return offset.negated
        default:
            return nil
        }
    }
}

extension Field {
    static func calendar(_ name: String, _ context: InputContext) -> Field {
        Field(.calendar, name, kind: .suggesting(context.calendars))
    }

    /// How long before the anchor each one is. Alarms of another kind do not show.
    static func alarms(_ alarms: [Alarm], before anchor: AlarmAnchor = .start) -> Field {
        let leads = alarms.compactMap(anchor.lead(of:)).map { $0.description.replacing(" ", with: "") }
        let suggestions = ["none", "0m", "5m", "10m", "15m", "30m", "1h", "1d"]
        return Field(.alarm, leads.joined(separator: ", "), kind: .suggesting(suggestions), hint: "before: 10m, 1d")
    }
}

extension [Field] {
    func requiredTitle() throws(FieldError) -> String {
        let title = self[.title].text.trimmed
        guard !title.isEmpty else { throw FieldError(.title, "it needs one") }
        return title
    }

    /// The calendar that has the typed name, in whatever case, or else a new one.
    func calendar(_ context: InputContext) throws(FieldError) -> String {
        let name = self[.calendar].text.trimmed
        guard !name.isEmpty else { throw FieldError(.calendar, "give a name, or choose one with Ctrl-O") }
        guard self[.calendar].isChanged else { return self[.calendar].text }

        let known = context.calendars
        return known.first { $0 == name } ?? known.first { $0.lowercased() == name.lowercased() } ?? name
    }

    /// A clause for the form's reading, so that a mistyped name does not create a calendar unnoticed.
    func noteOnCalendar(_ context: InputContext) -> String {
        guard let name = try? calendar(context), !context.calendars.contains(name) else { return "" }
        return "; \(name.quoted) will be a new calendar"
    }

    /// An alarm whose time stays keeps its text and action. Those that do not show are removed only by `none`.
    func alarms(replacing old: [Alarm], before anchor: AlarmAnchor = .start) throws(FieldError) -> [Alarm] {
        try self[.alarm].read { text in
            guard text != "none" else { return [] }

            let leads = try text.split(separator: ",").map { try EventDuration(parsing: String($0).trimmed) }
            var unused = old
            var alarms: [Alarm] = []
            for lead in leads {
                if let index = unused.firstIndex(where: { anchor.lead(of: $0)?.nominalSeconds == lead.nominalSeconds })
                {
                    alarms.append(unused.remove(at: index))
                } else {
                    alarms.append(anchor.alarm(lead: lead))
                }
            }
            return alarms + unused.filter { anchor.lead(of: $0) == nil }
        }
    }
}

extension Field {
    /// The rule in words if those are read back as the same rule, and else as an `RRULE`.
    static func repetition(_ rule: RecurrenceRule?) -> Field {
        var text = ""
        if let pattern = rule?.withoutLimit {
            text = pattern.phrase()
            if (try? TypedRepetition(parsing: text))?.rules != [pattern] {
                text = pattern.description
            }
        }

        let suggestions = ["none"] + TypedRepetition.names + ["every 2 weeks"]
        return Field(.repetition, text, kind: .suggesting(suggestions), hint: "weekly, mon,wed, every 2 weeks")
    }

    static func until(_ rule: RecurrenceRule?, _ context: InputContext) -> Field {
        let text = rule?.count.map { "\($0) times" } ?? rule?.until.map(context.text(of:))
        return Field(.until, text, kind: .day, hint: "the last day, or: 10 times")
    }
}

extension [Field] {
    /// The pattern with its limit. No pattern means that it does not repeat.
    func repetition(_ context: InputContext) throws(FieldError) -> TypedRepetition {
        let pattern = self[.repetition].text.trimmed
        if pattern.isEmpty || pattern == "none" {
            let isLimitNew = self[.until].isChanged && !self[.until].text.trimmed.isEmpty
            guard !isLimitNew else {
                throw FieldError(.repetition, "it has an end, but no rule; give one, like weekly")
            }
            return try self[.repetition].read { _ in try TypedRepetition(parsing: "none") }
        }

        let limit = try limit(context)
        return try self[.repetition].read {
            try TypedRepetition(parsing: $0, limit: limit, system: context.options.system)
        }
    }

    /// `nil` if neither field was changed. A new limit alone leaves the rules as they are written.
    func changedRepetition(_ context: InputContext) throws(FieldError) -> TypedRepetition? {
        guard self[.repetition].isChanged || self[.until].isChanged else { return nil }

        var repetition = try repetition(context)
        if !self[.repetition].isChanged, repetition.limit != nil {
            repetition.rules = nil
        }
        return repetition
    }

    private func limit(_ context: InputContext) throws(FieldError) -> TypedRepetition.Limit? {
        try self[.until].read { text in
            guard !text.isEmpty else { return nil }

            let digits = text.prefix(while: \.isNumber)
            let unit = String(text.dropFirst(digits.count)).trimmed
            if ["times", "time", "x"].contains(unit), let count = Int32(digits) {
                return .count(Int(count))
            }
            return .until(try context.parser.end(text))
        }
    }
}
