import CalSupport

extension Component {
    /// Reads text that this library wrote.
    package init(text: [UInt8]) {
        var log = WarningLog()
        self.init(text: text, firstNumber: 1, log: &log)
    }

    /// Reads a component that a store holds, in order to find what it means.
    package init(stored text: [UInt8]) {
        self = Component(text: text).mappingProperties { $0.recodingStoredValue() }
    }

    /// Reads the component that `text` starts with, and repairs its lines. The text's end closes what is still open.
    init(text: [UInt8], firstNumber: Int, log: inout WarningLog) {
        var builder = ComponentBuilder()
        var reader = LineReader(text, firstNumber: firstNumber)

        while let line = reader.next() {
            if let property = reader.repairedLine(line, log: &log) {
                builder.add(property, log: &log)
            } else {
                builder.add(stray: String(utf8: reader.text(of: line)), at: line.number, log: &log)
            }
        }
        self = builder.finish(log: &log)
    }

    /// Whether a `BEGIN` shows that the `END` of the open component is missing: an alarm, for one, cannot hold another.
    static func isEnded(_ open: String?, byBeginning name: String) -> Bool {
        name == open && ["VALARM", "STANDARD", "DAYLIGHT"].contains(name)
    }

    static func isValidName(_ keyword: String) -> Bool {
        let maxLength = 64
        return (1...maxLength).contains(keyword.utf8.count) && !keyword.containsByte { !$0.isNameByte }
    }
}

/// Nests lines into a component by their `BEGIN`s and `END`s.
private struct ComponentBuilder {
    /// The open components around ``current``, the outermost first.
    private var outer: [Component] = []
    private var current: Component?

    mutating func add(_ line: ContentLine, log: inout WarningLog) {
        switch line.name {
        case "BEGIN": begin(line, log: &log)
        case "END": end(line, log: &log)
        default: current?.properties.append(line)
        }
    }

    /// Keeps a line that is no property as text, unless it is blank.
    mutating func add(stray text: String, at number: Int, log: inout WarningLog) {
        guard !text.trimmed.isEmpty else { return }
        log.add(.strayLine, number, "\(text.quoted) is no property; a long line must go on after a space")
        current?.properties.append(ContentLine(unreadable: text))
    }

    /// The outermost component, with whatever is still open inside it closed.
    mutating func finish(log: inout WarningLog) -> Component {
        while !outer.isEmpty {
            closeUnended(log: &log)
        }
        return current ?? Component(name: "X-EMPTY")
    }

    private mutating func begin(_ line: ContentLine, log: inout WarningLog) {
        let name = line.keyword
        guard Component.isValidName(name), outer.count < ICSLimits.nesting else {
            return keepUnmatched(line, log: &log)
        }

        if Component.isEnded(current?.name, byBeginning: name) {
            closeUnended(log: &log)
        }
        if let current {
            outer.append(current)
        }
        current = Component(name: name, number: line.number)
    }

    private mutating func end(_ line: ContentLine, log: inout WarningLog) {
        let name = line.keyword
        guard name == current?.name || outer.contains(where: { $0.name == name }) else {
            return keepUnmatched(line, log: &log)
        }

        while current?.name != name {
            closeUnended(log: &log)
        }
        close()
    }

    private mutating func keepUnmatched(_ line: ContentLine, log: inout WarningLog) {
        let text = "\(line.name):\(line.value)"
        log.add(.strayLine, line.number, "\(text.quoted) matches no component; remove it")
        current?.properties.append(ContentLine(unreadable: text))
    }

    private mutating func closeUnended(log: inout WarningLog) {
        if let current {
            log.add(.missingEnd, current.number, "\(current.name) has no END:\(current.name); it was closed")
        }
        close()
    }

    /// Hands the current component to its parent. The outermost one stays current.
    private mutating func close() {
        guard var parent = outer.popLast(), let child = current else { return }
        parent.children.append(child)
        current = parent
    }
}
