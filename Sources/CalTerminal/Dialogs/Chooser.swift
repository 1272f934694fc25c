import CalDates
import CalPickers
import Foundation

/// Wheels or a list, on which a field's text is chosen instead of typed.
enum Chooser {
    case wheels(WheelScreen<DateWheels>)
    case list(Menu<String>)

    private static let minuteInterval = 5

    /// `nil` for a field that can only be typed. Wheels start at `date`.
    init?(for field: Field, at date: Date, _ context: InputContext) {
        switch field.kind {
        case .day:
            self.init(.date, at: date, label: field.name.rawValue, context)
        case .time:
            self.init(.dateAndTime, at: date, label: field.name.rawValue, context)
        case .suggesting(let texts):
            let items = texts.map { Menu.Item(line: Line($0), value: $0) }
            self = .list(Menu(field.name.rawValue, items: items, choice: texts.firstIndex(of: field.text) ?? 0))
        case .line, .paragraphs, .checkbox:
            return nil
        }
    }

    init(_ mode: DateWheels.Mode, at date: Date, label: String, _ context: InputContext) {
        // Opening the wheels must not round a time that lies between two steps.
        let isOnStep = context.zone.wallTime(at: date).minute.isMultiple(of: Self.minuteInterval)
        let wheels = DateWheels(
            mode, date: date, zone: context.zone, locale: context.presentation.locale, system: context.options.system,
            minuteInterval: isOnStep ? Self.minuteInterval : 1)
        self = .wheels(WheelScreen(wheels, caption: { "\(label): \($0.typedForm)" }))
    }

    /// The wheels stand under a rule, as the list stands under its title.
    func textBlock(on size: TerminalSize) -> TextBlock {
        switch resized(to: size) {
        case .wheels(let screen): TextBlock(lines: [.rule(width: size.columns)] + screen.lines)
        case .list(let menu): menu.textBlock
        }
    }

    mutating func answer(to key: Key, on size: TerminalSize) -> Menu<String>.Answer? {
        switch resized(to: size) {
        case .list(var menu):
            defer { self = .list(menu) }
            return menu.answer(to: key)

        case .wheels(var screen):
            var key = key
            if case .click(let column, let row) = key {
                key = .click(column: column, row: row - 1)
            }
            screen.handle(key, isRepeat: false)
            self = .wheels(screen)

            guard screen.isFinished else { return nil }
            guard let choice = screen.choice else { return .cancelled }
            return .chosen(choice.typedForm)
        }
    }

    private func resized(to size: TerminalSize) -> Chooser {
        switch self {
        case .wheels(var screen):
            screen.size = TerminalSize(columns: size.columns, rows: size.rows - 1)
            return .wheels(screen)
        case .list(var menu):
            menu.size = size
            return .list(menu)
        }
    }
}

extension DateWheels {
    fileprivate var typedForm: String { mode == .date ? wallTime.day.description : wallTime.typedForm }
}
