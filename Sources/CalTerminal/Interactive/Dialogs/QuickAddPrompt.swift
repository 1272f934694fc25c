import CalDates
import CalEvents
import CalSupport

/// A new event as one sentence, on the chosen days unless it names others. Tab takes it on to the full form.
struct QuickAddPrompt: Dialog {
    private var context: InputContext
    private var prompt: Prompt

    init(_ context: InputContext) {
        self.context = context
        prompt = Prompt(
            title: Self.title(context),
            label: "Add",
            example: "Lunch with Sam 12:30-13:30, or: Choir every monday 19:00 for 2 hours",
            keys: "Enter add  Esc cancel  Tab full form  ↑↓ calendar",
            read: context.meaning(ofSentence:)
        )
    }

    var size: TerminalSize {
        get { prompt.size }
        set { prompt.size = newValue }
    }

    var panel: Panel { prompt.panel }

    mutating func handle(_ key: Key) -> BrowserAction? {
        switch key {
        case .tab: return form.map(BrowserAction.open)
        case .up: chooseCalendar(by: -1)
        case .down: chooseCalendar(by: 1)
        default: return prompt.handle(key)
        }
        return nil
    }

    mutating func show(failure: String) -> Bool {
        prompt.show(failure: failure)
    }

    /// What cannot be read as a sentence becomes the title.
    private var form: Form<EventFields>? {
        let text = prompt.input.text.trimmed
        if let entry = try? context.entry(text),
            let first = try? context.preview(entry.title, entry.changes, calendar: context.options.calendar)
        {
            return Form(EventFields(copying: first, rules: first.event.rules, context))
        }

        guard var blank = try? EventFields(blankIn: context) else { return nil }
        blank.fields[.title].text = text
        return Form(blank)
    }

    private mutating func chooseCalendar(by step: Int) {
        let names = context.calendars
        let index = names.firstIndex(of: context.options.calendar) ?? 0
        context.options.calendar = names[(index + step).modulo(names.count)]

        prompt.title = Self.title(context)
        prompt.read = context.meaning(ofSentence:)
    }

    private static func title(_ context: InputContext) -> String {
        "New event in \(context.options.calendar.quoted)"
    }
}

extension InputContext {
    /// The sentence, with the usual length and alarm if it has a time.
    fileprivate func entry(_ text: String) throws -> QuickEntry {
        var entry = try QuickEntry(parsing: text, with: parser, defaultDays: days, system: options.system)

        let times = entry.changes.times
        guard times.start?.secondOfDay != nil else { return entry }
        if times.end == nil, times.duration == nil {
            entry.changes.times.duration = options.duration
        }
        entry.changes.details.alarms = entry.changes.details.alarms ?? options.alarms
        return entry
    }

    fileprivate func meaning(ofSentence text: String) throws -> Prompt.Meaning {
        let entry = try entry(text)
        let first = try preview(entry.title, entry.changes)

        return Prompt.Meaning(
            reading: "\(entry.title.quoted): \(reading(of: first))",
            action: .perform(.add(title: entry.title, entry.changes, calendar: options.calendar))
        )
    }
}
