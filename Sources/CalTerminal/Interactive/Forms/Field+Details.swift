import CalEvents
import CalSupport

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

    /// The end of a sentence, so that a slip in a name does not make a calendar unnoticed.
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
