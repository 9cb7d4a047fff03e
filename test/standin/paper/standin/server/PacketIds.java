package standin.server;

/** The ids that differ between versions of the protocol. Those that end in Reply come from the client. */
record PacketIds(int knownPacks, int finishConfiguration, int play, int keepAlive, int keepAliveReply) {
    static final int NONE = -1;

    static PacketIds of(int protocol) {
        return switch (protocol) {
            case 765 -> new PacketIds(NONE, 0x02, 0x29, 0x24, 0x15);
            case 766, 767 -> new PacketIds(0x0E, 0x03, 0x2B, 0x26, 0x18);
            case 768, 769 -> new PacketIds(0x0E, 0x03, 0x2C, 0x27, 0x1A);
            case 770 -> new PacketIds(0x0E, 0x03, 0x2B, 0x26, 0x1A);
            case 771, 772 -> new PacketIds(0x0E, 0x03, 0x2B, 0x26, 0x1B);
            case 773, 774 -> new PacketIds(0x0E, 0x03, 0x30, 0x2B, 0x1B);
            case 775, 776 -> new PacketIds(0x0E, 0x03, 0x31, 0x2C, 0x1C);
            case 777 -> new PacketIds(0x0F, 0x03, 0x32, 0x2D, 0x1C);
            default -> throw new IllegalArgumentException("Add the packet ids of protocol " + protocol);
        };
    }
}
