import CalSupport

/// A `BEGIN` … `END` block with its lines and the blocks inside it.
struct Component: Hashable, Sendable {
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
        self.init(text: text, firstNumber: 1, log: &log)
    }

    /// Reads the component that `text` starts with. The text's end closes whatever is still open.
    init(text: [UInt8], firstNumber: Int, log: inout WarningLog) {
        self = text.withUnsafeBufferPointer { bytes in
            var builder = ComponentBuilder()
            var reader = LineReader(bytes, firstNumber: firstNumber)

            while let line = reader.next() {
                if reader.isVerbatim(line),
                    let property = ContentLine(parsing: line.range, of: text, number: line.number),
                    !property.mayNeedRepair
                {
                    builder.add(property, log: &log)
                } else if let property = reader.contentLine(line, log: &log) {
                    builder.add(property, log: &log)
                } else if let kept = StrayLine.keep(String(utf8: reader.text(of: line)), at: line.number, log: &log) {
                    builder.add(kept, log: &log)
                }
            }
            return builder.finish(log: &log)
        }
    }

    /// The first property with that name.
    subscript(name: String) -> ContentLine? {
        index(ofFirst: name).map { properties[$0] }
    }

    /// The component as it is stored and exported.
    var text: [UInt8] {
        var output: [UInt8] = []
        output.reserveCapacity(roomForText)
        write(to: &output)
        return output
    }

    /// The text without `DTSTAMP`, which many programs set anew at each export.
    var textWithoutStamp: [UInt8] {
        var copy = self
        copy.properties.removeAll { $0.name == "DTSTAMP" }
        return copy.text
    }

    func has(_ name: String) -> Bool {
        index(ofFirst: name) != nil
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

    /// By index, so that the lines which are passed over are not copied.
    private func index(ofFirst name: String) -> Int? {
        properties.indices.first { properties[$0].isNamed(name) }
    }

    private var roomForText: Int {
        var room = 2 * [UInt8].room(forLineOf: "BEGIN:".utf8.count + name.utf8.count)
        for index in properties.indices {
            room += [UInt8].room(forLineOf: properties[index].length)
        }
        return children.reduce(room) { $0 + $1.roomForText }
    }

    private func write(to output: inout [UInt8]) {
        ("BEGIN:" + name).withBytes { output.append(line: $0) }
        for index in properties.indices {
            properties[index].write(to: &output)
        }
        for child in children {
            child.write(to: &output)
        }
        ("END:" + name).withBytes { output.append(line: $0) }
    }
}
