import CalSupport

/// A `BEGIN` … `END` block with its lines and the blocks inside it.
struct Component: Hashable, Sendable {
    /// The name under which a line that is no property is kept, so that an export is valid and still has it.
    static let unreadableLineName: String = "X-CALKIT-UNREADABLE-LINE"

    /// In upper case.
    let name: String
    /// The line of its `BEGIN`, or 0.
    var number: Int = 0
    var properties: [ContentLine] = []
    var children: [Component] = []

    init(name: String) {
        self.name = name
    }

    /// Reads text that this module wrote.
    init(text: [UInt8]) {
        var log = WarningLog(file: "")
        self.init(text, range: text.indices, firstNumber: 1, log: &log)
    }

    /// Reads the component that `range` starts with. Its end closes whatever is still open.
    init(_ bytes: [UInt8], range: Range<Int>, firstNumber: Int, log: inout WarningLog) {
        var builder = Builder()
        bytes.withUnsafeBufferPointer { bytes in
            var reader = LineReader(bytes, range: range, firstNumber: firstNumber)
            while let line = reader.next() {
                if let property = reader.contentLine(line) {
                    builder.add(property, log: &log)
                } else if case let text = reader.withText(of: line, { String(utf8: $0) }), !text.trimmed.isEmpty {
                    log.add(
                        .strayLine, line.number, "\(text.quoted) is no property; a long line must go on after a space")
                    builder.add(ContentLine(Self.unreadableLineName, text: text), log: &log)
                }
            }
        }
        self = builder.finish(log: &log)
    }

    /// The first property with that name.
    subscript(name: String) -> ContentLine? {
        // By index, so that the lines which are passed over are not copied.
        properties.indices.first { properties[$0].name == name }.map { properties[$0] }
    }

    /// The component as it is stored and exported.
    var text: [UInt8] {
        var output: [UInt8] = []
        output.reserveCapacity(64 * properties.count)
        write(to: &output)
        return output
    }

    /// The text without `DTSTAMP`, which many programs set anew at each export.
    var textWithoutStamp: [UInt8] {
        var copy = self
        copy.properties.removeAll { $0.name == "DTSTAMP" }
        return copy.text
    }

    /// Puts `line` in place of all properties of its name.
    mutating func set(_ line: ContentLine) {
        let index = properties.firstIndex { $0.name == line.name } ?? properties.count
        properties.removeAll { $0.name == line.name }
        properties.insert(line, at: index)
    }

    /// Calls `body` with every property, those of inner components too.
    func forEachProperty(_ body: (ContentLine) -> Void) {
        for property in properties { body(property) }
        for child in children { child.forEachProperty(body) }
    }

    func mappingProperties(_ transform: (ContentLine) -> ContentLine) -> Component {
        var copy = self
        copy.properties = properties.map(transform)
        copy.children = children.map { $0.mappingProperties(transform) }
        return copy
    }

    private func write(to output: inout [UInt8]) {
        output.appendFolded("BEGIN:", name)
        for index in properties.indices { properties[index].write(to: &output) }
        for child in children { child.write(to: &output) }
        output.appendFolded("END:", name)
    }
}

private struct Builder {
    private var outer: [Component] = []
    private var current: Component?

    mutating func add(_ line: ContentLine, log: inout WarningLog) {
        switch line.name {
        case "BEGIN" where line.componentName != nil && outer.count < ICSLimits.nesting:
            guard let name = line.componentName else { return }
            // An alarm cannot hold another, so the first one's end is missing.
            if current?.name == name, ["VALARM", "STANDARD", "DAYLIGHT"].contains(name) { closeUnended(log: &log) }
            if let open = current.take() { outer.append(open) }
            current = Component(name: name)
            current?.number = line.number
            current?.properties.reserveCapacity(outer.isEmpty ? 20 : 4)
        case "END" where line.componentName == current?.name:
            close()
        case "END" where outer.contains { $0.name == line.componentName }:
            while current?.name != line.componentName { closeUnended(log: &log) }
            close()
        case "BEGIN", "END":
            log.add(.strayLine, line.number, "\("\(line.name):\(line.value)".quoted) matches no component; remove it")
            current?.properties.append(ContentLine(Component.unreadableLineName, text: "\(line.name):\(line.value)"))
        default:
            current?.properties.append(line)
        }
    }

    mutating func finish(log: inout WarningLog) -> Component {
        while !outer.isEmpty { closeUnended(log: &log) }
        return current ?? Component(name: "X-EMPTY")
    }

    private mutating func closeUnended(log: inout WarningLog) {
        if let current {
            log.add(.missingEnd, current.number, "\(current.name) has no END:\(current.name); it was closed")
        }
        close()
    }

    private mutating func close() {
        guard var parent = outer.popLast(), let child = current.take() else { return }
        parent.children.append(child)
        current = parent
    }
}

extension ContentLine {
    /// What a `BEGIN` or `END` line names, if that is a name.
    var componentName: String? {
        let name = keyword
        let isName =
            (1...64).contains(name.utf8.count)
            && name.utf8.allSatisfy { $0.isLetter || $0.isDigit || $0 == "-" || $0 == "_" }
        return isName ? name : nil
    }
}
