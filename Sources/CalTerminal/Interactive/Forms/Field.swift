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
        case repetition = "Repeat"
        case until = "Until"
        case place = "Place"
        case calendar = "Calendar"
        case alarm = "Alarm"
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

    private static let tick: String = "x"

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
        self.init(name, Self.text(isOn: isOn), kind: .checkbox, hint: "Space switches")
    }

    var text: String {
        get { input.text }
        set { input.text = newValue }
    }

    var isOn: Bool {
        get { text == Self.tick }
        set { text = Self.text(isOn: newValue) }
    }

    var isChanged: Bool { text != initialText }

    /// `nil` if it is as it was.
    var changedText: String? {
        guard isChanged else { return nil }
        return text
    }

    /// Reads its text, and blames any error on this field.
    func read<Value>(_ parse: (String) throws -> Value) throws(FieldError) -> Value {
        do {
            return try parse(text.trimmed)
        } catch {
            throw FieldError(name, "\(error)")
        }
    }

    private static func text(isOn: Bool) -> String {
        guard isOn else { return "" }
        return tick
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
