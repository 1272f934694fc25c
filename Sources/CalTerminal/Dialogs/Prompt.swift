import CalDates
import CalEvents
import CalPickers
import CalSupport

/// One line to type on, with how it is understood above it.
struct Prompt: Dialog {
    struct Meaning {
        var reading = ""
        let action: BrowserAction
    }

    var size: TerminalSize = .standard
    var title: String
    var input = TextField()
    /// Whether Enter means something with nothing typed.
    var takesEmpty = false
    /// Gives the text its meaning, at every key.
    var read: (String) throws -> Meaning

    private let label: String
    /// What shows until something is typed.
    private let example: String
    private let keys: String
    private let wheels: Chooser?
    private var chooser: Chooser?
    private var failure: String?

    init(
        title: String, label: String, example: String, keys: String, wheels: Chooser? = nil,
        read: @escaping (String) throws -> Meaning
    ) {
        self.title = title
        self.label = label
        self.example = example
        self.keys = keys
        self.wheels = wheels
        self.read = read
    }

    var textBlock: TextBlock {
        if let chooser {
            return chooser.textBlock(on: size)
        }

        let label = Line(label + ": ", .bold)
        var block = TextBlock(lines: [.rule(titled: title, width: size.columns)])
        block.append(input.line(width: max(1, size.columns - label.columns)), label: label)
        let message = message
        block.lines += message.fitted(toRows: max(2, message.count)) + [Line(keys, .dim)]
        return block
    }

    mutating func handle(_ key: Key) -> BrowserAction? {
        guard chooser == nil else { return handleInChooser(key) }
        failure = nil

        switch key {
        case .escape: return .close
        case .enter: return accept()
        case .control("o"): chooser = wheels
        default: input.handle(key)
        }
        return nil
    }

    mutating func show(failure: String) -> Bool {
        self.failure = failure
        return true
    }

    private var message: [Line] {
        if let failure {
            return failure.message(toColumns: size.columns, .bold)
        }
        if !input.text.trimmed.isEmpty, let meaning = try? read(input.text.trimmed) {
            return meaning.reading.message(toColumns: size.columns, .plain)
        }
        return example.message(toColumns: size.columns, .dim)
    }

    private mutating func accept() -> BrowserAction? {
        guard takesEmpty || !input.text.trimmed.isEmpty else { return .close }

        do {
            return try read(input.text.trimmed).action
        } catch {
            failure = "\(error)".asSentence
            return nil
        }
    }

    private mutating func handleInChooser(_ key: Key) -> BrowserAction? {
        guard let answer = chooser?.answer(to: key, on: size) else { return nil }

        chooser = nil
        guard case .chosen(let text) = answer else { return nil }
        input.text = text
        return accept()
    }
}

// The questions that the browser asks with one line.
extension Prompt {
    /// A month or a year stands for its first day.
    static func goTo(_ context: InputContext) -> Prompt {
        let start = EventTime.allDay(context.days.lowerBound).date(for: context.zone)

        return Prompt(
            title: "Go to a date",
            label: "Go to",
            example: "2014-09-10, sep 2014 or friday",
            keys: "Enter go  Esc cancel  Ctrl-O wheels",
            wheels: Chooser(.date, at: start, label: "Go to", context)
        ) { text in
            let day = try context.parser.period(text).days.lowerBound
            return Meaning(reading: context.presentation.locale.title(of: day), action: .go(to: day))
        }
    }

    static func filter(_ current: EventFilter?) -> Prompt {
        var prompt = Prompt(
            title: "Filter", label: "Where",
            example: "category:work -stand-up, with:sam or is:unanswered. Empty shows all",
            keys: "Enter filter  Esc cancel"
        ) { text in
            Meaning(action: .narrow(text.trimmed.isEmpty ? nil : try EventFilter(parsing: text)))
        }
        prompt.takesEmpty = true
        prompt.input = TextField(current?.description ?? "")
        return prompt
    }

    static func search() -> Prompt {
        Prompt(
            title: "Search",
            label: "Find",
            example: "Words from a title, a place, a description or an attendee",
            keys: "Enter search  Esc cancel"
        ) { text in
            Meaning(action: .search(text))
        }
    }

    /// A time alone keeps the day, a day alone keeps the time, and the length is kept unless a range is typed.
    static func move(_ occurrence: Occurrence, _ context: InputContext) -> Prompt {
        Prompt(
            title: "Move \(occurrence.summary.quoted)",
            label: "To",
            example: "14:00, friday or fri 2-3pm. It is on \(context.presentation.when(occurrence))",
            keys: "Enter move  Esc cancel  Ctrl-O wheels",
            wheels: Chooser(occurrence.isAllDay ? .date : .dateAndTime, at: occurrence.start, label: "Move to", context)
        ) { text in
            let times = TimeFields(occurrence, context)
            let shown = try context.preview("", TypedChanges(times: times.moved(to: text)))

            let typed = TypedChanges(times: try TypedTimes(parsingStart: text, with: context.parser))
            let edit = OccurrenceEdit(occurrence: occurrence, action: .change(typed))
            return Meaning(reading: context.reading(of: shown), action: .edit(edit))
        }
    }
}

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

    var textBlock: TextBlock { prompt.textBlock }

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
            return Form(EventFields(first, rules: first.event.rules, isNew: true, context))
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
            action: .perform([.addEvent(entry.title, entry.changes, calendar: options.calendar)])
        )
    }
}
