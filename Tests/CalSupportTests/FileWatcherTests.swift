import CalSupport
import Foundation
import TestSupport
import Testing

/// Each change is made before the wait, so nothing depends on how fast the machine is.
struct FileWatcherTests {
    let folder: ScratchFolder

    init() throws {
        folder = try ScratchFolder()
    }

    @Test(arguments: [true, false]) func aFileIsSeenToComeChangeAndGo(asksKernel: Bool) throws {
        let file = folder["a/b/file"]
        let watcher = FileWatcher(file.path, asksKernel: asksKernel)

        try FileSystem.createFolder(folder["a/b"].path)
        #expect(watcher.wakeup() == .clock)

        try Data("1".utf8).write(to: file)
        #expect(watcher.wakeup() == .fileChanged)

        try Data("22".utf8).write(to: file, options: .atomic)
        #expect(watcher.wakeup() == .fileChanged)

        try Data("333".utf8).write(to: file)
        #expect(watcher.wakeup() == .fileChanged)

        try FileSystem.remove(file.path)
        #expect(watcher.wakeup() == .fileChanged)
    }

    @Test func readingItOrWritingBesideItWakesNothing() throws {
        try Data("1".utf8).write(to: folder["file"])
        let watcher = FileWatcher(folder["file"].path)

        _ = try Data(contentsOf: folder["file"])
        try OpenFile(folder["file"].path, flags: O_RDWR).close()
        try Data("1".utf8).write(to: folder["file-wal"])

        #expect(watcher.wakeup() == .clock)
    }
}

extension FileWatcher {
    fileprivate func wakeup() -> Wakeup {
        wait(until: Date() + 0.1)
    }
}
