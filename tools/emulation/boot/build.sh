#!/bin/sh
# Makes the kernel, initrd and device tree in /out. It runs in the tools' root; its arguments are QEMU's board.
set -eu
here=$(dirname "$0")
kernel=$(echo /usr/lib/modules/*)
cd "$(mktemp -d)"
cp "$kernel/vmlinuz" /out/kernel

qemu-system-aarch64 "$@" -machine dumpdtb=qemu.dtb
dtc -q -I dtb -O dts qemu.dtb | cat - "$here/pi.dts" | dtc -q -O dtb -o /out/board.dtb

mkdir tap
cp "$here/oled_tap.c" tap
echo "obj-m := oled_tap.o" >tap/Kbuild
make -s -C "$kernel/build" M="$PWD/tap" CONFIG_DEBUG_INFO_BTF_MODULES= modules

# The modules are numbered, so that each loads after those that it needs.
mkdir -p initrd/modules
depmod "${kernel##*/}"
number=10
for module in $(modprobe -S "${kernel##*/}" --show-depends -a virtio_blk ext4 gpio-sim i2c-dev autofs4 |
    awk '$1 == "insmod" && !seen[$2]++ { print $2 }'); do
    xz -dc "$module" >"initrd/modules/$((number += 1)).ko"
done
cp tap/oled_tap.ko initrd/modules/99.ko
cp /arm/usr/bin/busybox initrd
install -m 755 "$here/init" initrd
cd initrd
find . | cpio --quiet -o -H newc >/out/initrd
