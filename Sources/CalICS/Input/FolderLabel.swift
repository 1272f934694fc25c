import CalEvents
import CalSupport
import Foundation

/// The name and colour that a folder gives the calendar files in it: a vdir's, or those of a calendar in an `.icbu`.
package struct FolderLabel: Sendable {
    /// What Apple's `Info.plist` says of a calendar.
    private struct AppleInfo: Decodable {
        enum CodingKeys: String, CodingKey {
            case title = "Title"
            case color = "Color"
        }

        let title: String?
        let color: String?
    }

    /// The most that is read of a file with a label.
    package static let largestFile: Int = 1 << 16
    private static let fileNames: Set<String> = ["displayname", "color", "Info.plist"]
    private static let colorProperties: [String] = ["X-APPLE-CALENDAR-COLOR", "COLOR", "X-OUTLOOK-COLOR"]

    package private(set) var name: String?
    package private(set) var color: String?

    /// Fails if the folder has no label.
    ///
    /// - Parameters:
    ///   - folder: The folder that holds a calendar file.
    ///   - read: Gives the file at a path, if there is one.
    package init?(of folder: String, read: (String) -> [UInt8]?) {
        // Apple keeps the events in `NAME.calendar/Events`.
        for bundle in [folder, FileSystem.folder(containing: folder)] where bundle.hasSuffix(".calendar") {
            guard let bytes = read(bundle + "/Info.plist"),
                let info = try? PropertyListDecoder().decode(AppleInfo.self, from: Data(bytes))
            else { continue }
            name = info.title.flatMap { Self.firstLine(of: Array($0.utf8)) }
            color = info.color
            return
        }

        name = read(folder + "/displayname").flatMap(Self.firstLine)
        color = read(folder + "/color").flatMap(Self.firstLine)
        guard name != nil || color != nil else { return nil }

        // A vdir that has only a colour goes by the name of its folder.
        if name == nil {
            name = folder.fields(separatedBy: "/").last { !$0.isEmpty && $0 != "." }
        }
    }

    static func isLabelFile(_ path: String) -> Bool {
        fileNames.contains(path.fields(separatedBy: "/").last ?? "")
    }

    /// Gives a calendar's properties the name and the colour, unless it has its own.
    func add(to properties: inout [ContentLine]) {
        let given = Set(properties.filter { !$0.value.trimmed.isEmpty }.map(\.name))

        if let name, given.isDisjoint(with: ["X-WR-CALNAME", "NAME"]) {
            properties.removeAll { $0.name == "X-WR-CALNAME" }
            properties.append(ContentLine("X-WR-CALNAME", text: name))
        }
        if let color, CalendarColor(color) != nil, given.isDisjoint(with: Self.colorProperties) {
            properties.append(ContentLine(Self.colorProperties[0], text: color))
        }
    }

    private static func firstLine(of file: [UInt8]) -> String? {
        let bytes = Windows1252Bytes.repaired(file.convertedFromUTF16 ?? file)
        let line = bytes.dropFirst(bytes.lengthOfByteOrderMark).prefix { !$0.isLineEnd }.trimmed
        guard !line.isEmpty else { return nil }
        return String(utf8: line)
    }
}

/// Finds the label of each folder once.
struct FolderLabels {
    private let read: (String) -> [UInt8]?
    private var known: [String: FolderLabel?] = [:]

    /// `read` gives the file at a path, if there is one.
    init(read: @escaping (String) -> [UInt8]?) {
        self.read = read
    }

    mutating func label(ofFileAt path: String) -> FolderLabel? {
        let folder = FileSystem.folder(containing: path)
        if let label = known[folder] {
            return label
        }

        let label = FolderLabel(of: folder, read: read)
        known[folder] = .some(label)
        return label
    }
}
