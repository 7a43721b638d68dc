from homestraight.cli import main

main(prog_name="homestraight")
