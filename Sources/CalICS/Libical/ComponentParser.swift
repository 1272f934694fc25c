import CLibical
import CalSupport

/// Gives libical's parser a tidied copy of a component, and reads the component that it makes.
///
/// Each line that libical accepts becomes one property, in order. So each property is known by its line, and warnings
/// have their line numbers. What libical refuses, or is known to get wrong, is read by ``LibicalFaults``.
struct ComponentParser: ~Copyable {
    /// A value that is still to be read, once libical has made its component.
    private struct Awaited {
        let lineIndex: Int
        /// Its place in the line's value, which may be a list.
        let range: Range<Int>
        let kind: PropertyKind
        let isAccepted: Bool
    }

    /// A longer component goes in parts. libical searches all properties for each one that it refuses, and its
    /// version 4 has a limit on their number.
    private static var mostLinesAtOnce: Int { 100 }

    private let parser: OpaquePointer?
    private let kind: ComponentKind
    private var tidyLine: TidyLine = TidyLine()
    private var parsed: ParsedComponent = ParsedComponent()
    private var awaited: [Awaited] = []

    static func parse(_ lines: [ContentLine], as kind: ComponentKind) -> ParsedComponent {
        var parser = ComponentParser(as: kind, lineCount: lines.count)
        return parser.run(on: lines)
    }

    private init(as kind: ComponentKind, lineCount: Int) {
        Libical.setUp()
        parser = icalparser_new()
        self.kind = kind
        parsed.properties.reserveCapacity(lineCount)
        awaited.reserveCapacity(min(lineCount, Self.mostLinesAtOnce))
    }

    deinit {
        icalparser_free(parser)
    }

    private mutating func run(on lines: [ContentLine]) -> ParsedComponent {
        let modelled = kind.properties
        beginComponent()

        for (index, line) in lines.enumerated() {
            guard let propertyKind = line.kind, modelled.contains(propertyKind) else {
                parsed.unreadLines.append(index)
                continue
            }

            line.withValue { value in
                func add(_ range: Range<Int>) {
                    if awaited.count == Self.mostLinesAtOnce {
                        endComponent(of: lines)
                        beginComponent()
                    }
                    let isAccepted = tidyLine.set(value.view(range), of: line, as: propertyKind) && giveProperty()
                    awaited.append(Awaited(lineIndex: index, range: range, kind: propertyKind, isAccepted: isAccepted))
                }

                if propertyKind.isList {
                    value.rangesOfListItems.forEach(add)
                } else {
                    add(value.indices)
                }
            }
        }

        endComponent(of: lines)
        return parsed
    }

    private mutating func beginComponent() {
        tidyLine.set(marker: "BEGIN", of: kind)
        _ = giveTidyLine()
    }

    private mutating func endComponent(of lines: [ContentLine]) {
        tidyLine.set(marker: "END", of: kind)
        let component = giveTidyLine()
        defer { icalcomponent_free(component) }

        var properties = LibicalProperties(of: component)
        for item in awaited {
            func written() -> String {
                lines[item.lineIndex].withValue { String(utf8: $0.view(item.range)) }
            }

            let number = lines[item.lineIndex].number
            if item.isAccepted, let read = properties.next()?.read(written(), as: item.kind, lineNumber: number) {
                parsed.properties.append(read)
            } else {
                parsed.properties.append(LibicalFaults.read(written(), of: lines[item.lineIndex], as: item.kind))
            }
        }
        awaited.removeAll(keepingCapacity: true)
    }

    /// Returns whether libical accepts it.
    private mutating func giveProperty() -> Bool {
        _ = giveTidyLine()
        return icalparser_get_state(parser) != ICALPARSER_ERROR
    }

    /// Gives the component, which the caller owns, if the line ends one.
    private mutating func giveTidyLine() -> OpaquePointer? {
        let parser = parser
        return tidyLine.withCString { icalparser_add_line(parser, $0) }
    }
}

/// Walks the properties of one of libical's components, but for the notes that libical leaves on errors.
private struct LibicalProperties {
    private let component: OpaquePointer?
    private var upcoming: OpaquePointer?

    init(of component: OpaquePointer?) {
        self.component = component
        upcoming = icalcomponent_get_first_property(component, ICAL_ANY_PROPERTY)
    }

    mutating func next() -> LibicalProperty? {
        while let property = upcoming {
            upcoming = icalcomponent_get_next_property(component, ICAL_ANY_PROPERTY)
            if icalproperty_isa(property) != ICAL_XLICERROR_PROPERTY {
                return LibicalProperty(property)
            }
        }
        return nil
    }
}
