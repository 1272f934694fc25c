import CalSupport

/// A `BEGIN` … `END` block with its lines and the blocks inside it.
struct Component: Hashable, Sendable {
    private static var usualLineLength: Int { 64 }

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
        self = bytes.withUnsafeBufferPointer { bytes in
            var builder = ComponentBuilder()
            var reader = LineReader(bytes, range: range, firstNumber: firstNumber)
            while let line = reader.next() {
                if let property = reader.contentLine(line, log: &log) {
                    builder.add(property, log: &log)
                    continue
                }

                let text = reader.withText(of: line) { String(utf8: $0) }
                if let kept = StrayLine.keep(text, at: line.number, log: &log) {
                    builder.add(kept, log: &log)
                }
            }
            return builder.finish(log: &log)
        }
    }

    /// The first property with that name.
    subscript(name: String) -> ContentLine? {
        // By index, so that the lines which are passed over are not copied.
        guard let index = properties.indices.first(where: { properties[$0].name == name }) else { return nil }
        return properties[index]
    }

    /// The component as it is stored and exported.
    var text: [UInt8] {
        var output: [UInt8] = []
        output.reserveCapacity(Self.usualLineLength * properties.count)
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
        for index in properties.indices {
            body(properties[index])
        }
        for child in children {
            child.forEachProperty(body)
        }
    }

    /// The component with every property transformed, those of inner components too.
    func mappingProperties(_ transform: (ContentLine) -> ContentLine) -> Component {
        var copy = self
        copy.properties = properties.map(transform)
        copy.children = children.map { $0.mappingProperties(transform) }
        return copy
    }

    private func write(to output: inout [UInt8]) {
        output.appendFolded("BEGIN:", name)
        for index in properties.indices {
            properties[index].write(to: &output)
        }
        for child in children {
            child.write(to: &output)
        }
        output.appendFolded("END:", name)
    }
}
